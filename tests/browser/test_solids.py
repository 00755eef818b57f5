"""Views in 3-D."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from .test_files import saved


def test_a_view_hides_what_is_behind_reads_its_heights_keeps_its_turn_and_is_saved(visit, tmp_path):
    stage = visit("gaussian_kernel")
    stage.page.click('.board button[value="solid"]')
    solid = stage.plot("solid")
    probe = solid.locator('g[data-part="probe"]')
    expect(probe).to_have_count(1)

    box = solid.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    stage.page.mouse.move(*middle)
    text = stage.page.locator("[data-tip]").inner_text().replace("−", "-")
    x1, x2, f = map(float, re.findall(r"= (\S+)", text))
    assert f > 0.2 and f == pytest.approx(np.exp(-((x1 - 3) ** 2 + (x2 - 5) ** 2) / 2), abs=0.02)

    stage.drag(middle, (middle[0] + 180, middle[1]))  # the probe is now on the far slope
    expect(probe).to_have_count(0)
    stage.type_value("sigma", 1.1)
    expect(probe).to_have_count(0)
    solid.press("0")
    expect(probe).to_have_count(1)
    for _ in range(7):
        solid.press("ArrowRight")
    expect(probe).to_have_count(0)

    stage.act("drawer", "export")
    drawing = saved(stage, lambda: stage.page.click('[data-save="solid.svg"]'), tmp_path)
    assert {"x₁", "x₂", "f"} <= set(ElementTree.parse(drawing).getroot().itertext())
    image = saved(stage, lambda: stage.page.click('[data-save="solid.png"]'), tmp_path)
    assert image.read_bytes().startswith(b"\x89PNG")
    offline = visit(saved(stage, lambda: stage.act("slide_file"), tmp_path).as_uri(), offline=True)
    expect(offline.plot("solid").locator('g[data-part="probe"]')).to_have_count(1)
