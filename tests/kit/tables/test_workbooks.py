"""Workbooks of each format, written by other people's libraries."""

import io
from datetime import datetime, time, timedelta

import openpyxl
import pytest
import xlsxwriter
import xlwt
from odf import config, opendocument
from odf import table as odf

from pages.kit.tables import Choice
from pages.kit.words import Refusal

from .reading import LINEAR, notes_of, points, select, table_of, unzipped, xlsx, zipped

DRAFT = [["a", "b"], [1, 1], [2, 2], [3, 3]]
FINAL = [["Title"], [], [None, "x", "y"], [None, 1, 1 / 3], [None, 2, 25.461], [None, 4, -1e-30]]


def xls(active=0, **sheets):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                if value is not None:
                    sheet.write(i, j, value)
    book.active_sheet = active
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(active=0, **sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        book.spreadsheet.addElement(sheet := odf.Table(name=title))
        for row in rows:
            sheet.addElement(line := odf.TableRow())
            for value in row:
                kind = {"valuetype": "float", "value": value}
                kind = {"valuetype": "string", "stringvalue": value} if isinstance(value, str) else kind
                line.addElement(odf.TableCell(**({} if value is None else kind)))
            line.addElement(odf.TableCell(numbercolumnsrepeated=16000))
        sheet.addElement(rest := odf.TableRow(numberrowsrepeated=1_000_000))
        rest.addElement(odf.TableCell(numbercolumnsrepeated=16384))
    book.settings.addElement(items := config.ConfigItemSet(name="view-settings"))
    items.addElement(config.ConfigItem(name="ActiveTable", type="string", text=list(sheets)[active]))
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_the_sheet_it_was_saved_on_is_read_exactly_and_another_can_be_chosen(write):
    content = write(1, draft=DRAFT, final=FINAL)
    data, table = select(content), table_of(content)
    assert (data.names, points(data)) == (("x", "y"), [row[1:] for row in FINAL[3:]])
    assert table.sheet.lines[table.header] == 3 and "Read from “final”." in notes_of(data)
    assert list(table.options[0].options.values()) == ["draft", "final"]
    assert points(select(content, answers={table.options[0].id: "0"})) == DRAFT[1:]


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_a_cover_sheet_or_an_empty_one_is_passed_over(write):
    assert points(select(write(cover=[["Version", 2]], empty=[], figures=DRAFT))) == DRAFT[1:]


def test_a_row_dropped_in_one_sheet_stays_in_the_other():
    content = xlsx(one=DRAFT, two=DRAFT)
    answers = {f"{table_of(content).scope}row:2": "drop"}
    assert [len(select(content, answers=answers | {"sheet": sheet}).y) for sheet in "01"] == [2, 3]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([datetime(2023, 1, 1), "2024-01-01", datetime(2023, 7, 2, 12)], [2023, 2024, 2023.5]),
        ([time(8), time(8, 10), time(9, 0, 30)], [480, 490, 540.5]),
        ([timedelta(hours=1), timedelta(hours=26), timedelta(hours=50)], [60, 1560, 3000]),
    ],
)
def test_dates_and_times(cells, values):
    assert select(xlsx(a=[["when", "y"], *zip(cells, [1, 5, 2], strict=True)])).X[:, 0].tolist() == values


def test_the_main_part_may_have_any_name():
    parts = unzipped(xlsx(1, draft=FINAL, final=DRAFT))
    renamed = {
        name.replace("workbook.xml", "book2.xml"): part.replace(b"workbook.xml", b"book2.xml")
        for name, part in parts.items()
    }
    assert points(select(zipped(renamed))) == DRAFT[1:]


def with_formulas(values):
    """xlsxwriter saves 0 for a formula unless it is given the value."""
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["a", "b", "c"])
        for i, value in enumerate(values, 1):
            sheet.write_row(i, 0, [3 * i, i * i])
            sheet.write_formula(i, 2, f"=A{i + 1}*2", None, value)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [with_formulas([0, 0, 0]), xlsx(a=[["a", "b", "c"], [3, 1, "=A2*2"], [6, 4, "=A3*2"], [9, 9, "=A4*2"]])],
    ids=["zeros", "nothing"],
)
def test_a_formula_with_no_saved_value_is_named_and_other_columns_can_be_chosen(content):
    with pytest.raises(Refusal, match=r"“=A2\*2” in row 2 of “c” is a formula with no saved value"):
        select(content)
    assert points(select(content, LINEAR, Choice((0,), 1))) == [[3, 1], [6, 4], [9, 9]]


def test_a_formula_gives_its_saved_value():
    assert select(with_formulas([6, 12, 18])).y.tolist() == [6, 12, 18]


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_laid_out():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(a=DRAFT)))
    book.active["BZ1000000"] = 1
    book.save(file := io.BytesIO())
    parts = unzipped(ods(a=DRAFT))
    far = b'<table:table-row><table:table-cell table:number-columns-repeated="80"/><table:table-cell office:value-type="float" office:value="1"/></table:table-row></table:table>'  # noqa: E501
    parts["content.xml"] = parts["content.xml"].replace(b"</table:table>", far)
    for content in file.getvalue(), zipped(parts), xls(a=[*DRAFT, *[[]] * 65_000, [None] * 255 + [1]]):
        with pytest.raises(Refusal, match="more than 10,485,760 cells"):
            select(content)


def test_a_document_that_is_no_workbook():
    document = opendocument.OpenDocumentText()
    document.save(file := io.BytesIO())
    with pytest.raises(Refusal, match="a document that is not"):
        select(file.getvalue())
