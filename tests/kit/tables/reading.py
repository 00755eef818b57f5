"""Small files for the reader's tests, and what it makes of them."""

import io
import zipfile

import numpy as np
import openpyxl
import scipy.io

from pages.kit.scene import DataShape
from pages.kit.tables import Choice, choose, read_table
from pages.kit.words import Locale

LINEAR = DataShape(labels=False, least_features=1, most_features=50)
PLANE = DataShape(labels=True, least_features=2, most_features=2)


def table_of(content, answers=None):
    return read_table([("upload", content.encode() if isinstance(content, str) else content)], answers or {})


def select(content, need=LINEAR, choice=None, answers=None):
    return choose(table_of(content, answers), need, choice or Choice())


def points(data):
    return np.column_stack([data.X, data.y]).tolist()


def xlsx(active=0, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(file := io.BytesIO())
    return file.getvalue()


def mat(compress=False, **variables):
    scipy.io.savemat(file := io.BytesIO(), variables, do_compression=compress)
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def notes_of(data, language="en"):
    return [note.worded(Locale(language)) for note in data.notes]
