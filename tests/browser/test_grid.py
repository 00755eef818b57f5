"""The grid in "Your data": every guess can be seen and changed, and it always describes the data on screen."""

import pytest
from playwright.sync_api import expect

from .reading import text_file

MENU = 'select[data-options="example"]'


@pytest.fixture
def opened(visit, shared_data):
    def open_grid(file, lesson="gradient_descent", **options):
        stage = visit(lesson, **options)
        stage.upload(shared_data / file if isinstance(file, str) else file)
        stage.act("drawer", "preview")
        return stage

    return open_grid


def control(stage, label):
    return stage.page.locator('[data-filled="preview"]').get_by_label(label, exact=True)


def expect_points(stage, count):
    expect(stage.page.locator('[data-readout="points"]')).to_have_attribute("data-value", str(count))
    stage.wait()


def expect_fit(stage, theta):
    expect(stage.page.locator('[data-panel="verdict"]')).to_contain_text(theta)


def test_choosing_columns_and_answering_a_question(opened, shared_data):
    stage = opened("files/paris_cp1252.csv")
    control(stage, "Target, y: m2").click()
    expect(control(stage, "Feature, x: prix")).to_be_checked()
    control(stage, "Target, y: prix").click()
    expect(control(stage, "Feature, x: m2")).to_be_checked()
    expect(control(stage, "Target, y: prix")).to_be_focused()
    expect_fit(stage, "(266.2, 1.362)")

    stage.upload(shared_data / "files/Consumo_cerveja.csv")
    expect(stage.page.locator("[data-question]")).to_contain_text("Consumo de cerveja")
    expect_points(stage, 28)
    control(stage, "Feature, x: Temperatura Maxima (C)").click()
    stage.page.get_by_role("button", name="25461 (a thousands mark) – suggested").click()
    expect_fit(stage, "(7975, 654.8)")
    stage.page.locator(".reading select").select_option(".")
    expect_fit(stage, "(7.975, 0.6548)")


def test_quick_clicks_on_rows_all_count_and_undo_takes_one_back(opened):
    stage = opened("cases/footer.csv")
    expect(stage.page.locator('[data-line="8"]')).to_contain_text("total or average")
    stage.page.evaluate(
        """() => [2, 3, 7].forEach((line) => document.querySelector(`[data-line="${line}"] [type=checkbox]`).click())"""
    )
    expect(stage.page.locator('[data-line="7"]')).not_to_contain_text("total or average")
    expect_points(stage, 4)
    expect(stage.page.locator('[data-line="3"]')).to_contain_text("dropped by you")
    stage.page.keyboard.press("Control+z")
    expect_points(stage, 3)
    expect(control(stage, "Use row 7")).not_to_be_checked()
    expect(stage.page.locator(f"{MENU} :checked")).to_have_text("footer.csv")
    stage.page.keyboard.press("Escape")
    stage.act("goto", "cost_function")
    expect_points(stage, 4)


def test_header_missing_value_and_swap(opened):
    stage = opened(text_file("a.csv", "1,2,3\n4,0,7\n5,9,9\n8,6,4"), "normal_equation")
    control(stage, "Header 1").click()
    expect_points(stage, 3)
    control(stage, "This value means missing: 2").fill("0")
    stage.page.keyboard.press("Enter")
    expect_points(stage, 2)
    control(stage, "Swap rows and columns").click()
    expect(stage.page.locator(".sheet .names th")).to_have_count(4)
    control(stage, "Swap rows and columns").click()
    expect_points(stage, 2)


def test_another_sheet_and_a_reload(opened):
    stage = opened("cases/second_sheet.xlsx")
    expect_fit(stage, "(1, 3)")
    stage.page.locator(".reading select").select_option(label="draft")
    expect_fit(stage, ", 1)")
    stage.wait()
    stage.page.reload()
    stage.wait()
    stage.act("drawer", "preview")
    expect(stage.page.locator(".reading :checked")).to_have_text("draft")


def test_it_follows_undo_across_files_and_leaves_with_the_data(opened, shared_data):
    stage = opened("files/Advertising.csv")
    for name in "radio", "newspaper":
        control(stage, f"Feature, x: {name}").click()
        expect(stage.plot().locator(".xtitle")).to_have_text(name)
    stage.upload(shared_data / "cases/footer.csv")
    for name in "newspaper", "radio":
        stage.page.locator('[data-action="undo"]').dispatch_event("click")
        expect(control(stage, f"Feature, x: {name}")).to_be_checked()
    control(stage, "Use row 2").click()
    expect_points(stage, 199)
    expect(stage.plot().locator(".xtitle")).to_have_text("radio")
    stage.page.select_option(MENU, "rising")
    expect(stage.page.locator(".sheet")).to_have_count(0)


def test_any_row_of_a_large_file_can_be_dropped_after_a_reload(opened):
    rows = "\n".join(f"{i % 97}.25,{i % 89}.5,{i % 83}.75" for i in range(90_000))
    stage = opened(text_file("large.csv", f"a,b,c\n{rows}"), viewport={"width": 390, "height": 800})
    stage.page.reload()
    stage.wait()
    stage.act("drawer", "preview")
    control(stage, "Show from row").fill("54321")
    stage.page.keyboard.press("Enter")
    expect(control(stage, "Use row 54321")).to_be_in_viewport()
    control(stage, "Use row 54321").click()
    expect_points(stage, 89_999)


def test_cells_stay_text(opened):
    stage = opened(text_file("<i>.csv", '<u>t</u>\n<b>x</b>,y,"<img src=x>"\n1,2,<s>\n2,5,<s>\n4,6,&amp;'))
    expect(stage.page.locator('[data-line="5"]')).to_contain_text("&amp;")
    expect(stage.page.locator('[data-filled="preview"] :is(i, u, b, s, img)')).to_have_count(0)
