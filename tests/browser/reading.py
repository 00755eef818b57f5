"""What the page shows, read as a user would find it."""

import re

import numpy as np
from playwright.sync_api import expect


def table(stage, name="data"):
    """The rows in the table of coordinates."""
    stage.wait()
    stage.act("drawer", "table")
    script = "rows => rows.slice(1).map(row => [...row.querySelectorAll('input')].map(box => box.valueAsNumber))"
    rows = stage.page.locator(f'[data-table="{name}"] tr').evaluate_all(script)
    stage.page.keyboard.press("Escape")
    return np.array(rows)


def address_after(stage, edit):
    before = stage.page.url
    edit()
    expect(stage.page).not_to_have_url(before)
    expect(stage.page).to_have_url(re.compile(r"[?&]s=2\."))
    return stage.page.url


def saved(stage, press, folder):
    with stage.page.expect_download() as download:
        press()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
