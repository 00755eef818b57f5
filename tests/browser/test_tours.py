"""A tour's guesses, its address, and the user's own scene beside it."""

from playwright.sync_api import expect

from .reading import text_file


def test_a_card_opens_the_tour_and_the_playground_is_one_click_away(visit):
    stage = visit("")
    stage.act("tour", "gradient_descent")
    stage.page.wait_for_url("**/gradient_descent?step=1")
    expect(stage.page.locator(".board figure")).to_have_count(1)
    stage.act("guide", "")
    expect(stage.page.locator(".board figure")).to_have_count(3)
    assert stage.readout("points") == 30 and "step" not in stage.page.url


def test_a_choice_is_judged_and_outlasts_a_reload(visit):
    stage = visit("gradient_descent?step=6")
    caption = stage.page.locator("[data-guide-caption]")
    assert "diverge" not in stage.page.locator("[data-stage] .screen").inner_html()
    stage.act("guess", "0")
    expect(caption).to_contain_text("Not quite. Each step")
    stage.type_value("alpha", 0.2)
    stage.page.reload()
    expect(stage.slider("alpha")).to_have_attribute("aria-valuetext", "0.2", timeout=60_000)
    stage.act("turn", "-1")
    stage.act("guess", "2")
    expect(caption).to_contain_text("Yes. Each step")


def test_a_click_is_a_guess_and_no_edit(visit):
    stage = visit("gradient_descent?step=10")
    stage.page.mouse.click(*stage.pixel(-1, 2, "contours"))
    expect(stage.page.locator(".legend")).to_contain_text("your guess")
    traces = stage.plot("contours").locator(".graph").evaluate("graph => graph.data.map(t => [t.name, t.x[0], t.y[0]])")
    places = {name: (round(x, 1), round(y, 1)) for name, x, y in traces if name}
    assert (places["your guess"], places["start (drag it)"]) == ((-1, 2), (2, -0.4))


def test_the_users_scene_and_undo_steps_are_as_they_were(visit):
    stage = visit("gradient_descent")
    stage.page.mouse.click(*stage.spot(0.1, 0.9))
    cost = stage.readout("J")
    stage.act("guide", "0")
    stage.type_value("theta1", 1)
    for _ in range(3):
        stage.page.keyboard.press("Control+z")
    assert stage.readout("points") == 12
    stage.page.keyboard.press("Escape")
    assert (stage.readout("points"), stage.readout("J")) == (31, cost)
    stage.act("undo")
    assert stage.readout("points") == 30


def test_a_file_that_is_loaded_in_a_tour_opens_in_the_playground(visit):
    stage = visit("gradient_descent")
    stage.page.mouse.click(*stage.spot(0.1, 0.9))
    stage.act("guide", "0")
    stage.upload(text_file("small.csv", "a,b\n1,2\n2,3\n4,4\n"))
    expect(stage.page.locator(".guide")).to_be_hidden()
    assert stage.readout("points") == 3
    stage.act("undo")
    assert stage.readout("points") == 31


def test_a_step_that_does_not_exist_opens_the_playground(visit):
    for step in "0", "99", "x":
        assert visit(f"gradient_descent?step={step}").readout("points") == 30
