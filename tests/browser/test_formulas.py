"""Typeset formulas in the page: their font, the names of their symbols, and the layers that they light up."""

from playwright.sync_api import expect

# Only a font with a MATH table makes a sum's sign larger in display style.
SUM_IN_EMS = """async sign => {
  await document.fonts.ready;
  const loaded = [...document.fonts].some(font => font.family.includes("ThetaLab Math") && font.status === "loaded");
  return loaded * sign.getBoundingClientRect().height / parseFloat(getComputedStyle(sign).fontSize);
}"""
LIT = """graph => graph.data.filter(({ uid }) => graph.querySelector(`.trace${uid}[data-lit=true]`)).map(t => t.part)"""


def test_a_symbol_is_named_and_its_term_lights_up_with_no_round_trip(visit):
    stage = visit("cost_function?lang=zh")
    page, frames, graph = stage.page, stage.frames(), stage.plot().locator(".graph")
    page.locator('[data-symbol="y_of_example"]').hover()
    expect(page.locator(".meaning")).to_contain_text("正确答案")
    assert graph.evaluate(LIT) == ["points"]
    expect(graph.locator('[data-lit="false"]').last).to_have_css("opacity", "0.25")
    stage.plot("contours").locator(".ytitle").hover()
    expect(page.locator(".meaning")).to_contain_text("斜率")
    page.mouse.move(0, 0)
    expect(page.locator("[data-lit], .meaning:not(:empty)")).to_have_count(0)

    page.keyboard.press("Tab")
    page.locator('[data-panel="controls"]').focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".meaning")).to_contain_text("截距")
    assert graph.evaluate(LIT) == ["intercept"] and stage.frames() == frames
    page.keyboard.press("Tab")
    expect(stage.slider("theta0")).to_be_focused()


def test_the_font_comes_with_the_app_and_with_an_exported_page(visit, tmp_path):
    stage = visit("cost_function")
    page, sign = stage.page, stage.page.locator('math [data-symbol="sum"]')
    assert sign.evaluate(SUM_IN_EMS) > 1.2
    stage.act("drawer", "export")
    with page.expect_download() as download:
        stage.act("slide_file")
    download.value.save_as(tmp_path / "page.html")
    page.set_content((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert sign.evaluate(SUM_IN_EMS) > 1.2
    sign.hover()
    expect(page.locator(".meaning")).to_contain_text("add up")


def test_a_captions_symbols_are_reached_by_keyboard(visit):
    page = visit("cost_function?step=6").page
    page.locator("[data-guide-caption]").locator("xpath=following::button[not(@hidden)]").first.focus()
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".meaning")).to_contain_text("number of training examples")
