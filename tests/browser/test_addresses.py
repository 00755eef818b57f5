import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.distance import distant
from tests.support.harness import Server

from .reading import address_after, table


def edit(stage):
    stage.page.mouse.click(*stage.pixel(0.5, 6))
    stage.type_value("step", 9)
    stage.page.wait_for_timeout(1000)


def test_a_deep_link_as_the_first_request_restores_the_scene(visit, server):
    stage = visit("gradient_descent")
    entries = stage.page.evaluate("history.length")
    link = address_after(stage, lambda: edit(stage))
    assert stage.page.evaluate("history.length") == entries
    with Server() as fresh:
        other = visit(link.replace(server.url, fresh.url), outages=True)
        assert other.readout("theta") == stage.readout("theta")
        assert np.array_equal(table(other), table(stage))


def test_an_immediate_reload_loses_nothing(visit):
    stage = visit("gradient_descent")
    stage.page.mouse.click(*stage.pixel(0.5, 6))
    stage.page.reload()
    assert stage.readout("points") == 31


def test_a_reload_loses_nothing_when_the_address_changes_while_it_is_under_way(visit, server):
    with distant(server.port, 0.15) as far:
        stage = visit(f"{far}/gradient_descent")
        old = address_after(stage, lambda: stage.page.mouse.click(*stage.pixel(0.5, 6)))
        held = []
        stage.page.route(old, lambda route: held.append(route), times=1)
        stage.page.evaluate("addEventListener('pointerup', () => location.reload())")
        with stage.page.expect_event("framenavigated", lambda frame: frame.url != old):
            stage.page.mouse.click(*stage.pixel(1, 6))
        with stage.page.expect_event("load"):
            held[0].continue_()
        assert stage.readout("points") == 32
        stage.open(old)  # opened on purpose, the older link still means what it says
        assert stage.readout("points") == 31


def test_a_reload_loses_no_edit_that_awaits_python(visit):
    stage = visit("gradient_descent")
    stage.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")  # no answer comes before the reload
    stage.page.select_option('[data-options="example"]', "falling")
    box = stage.page.locator('.slider[data-hide="size"] input[type=number]')
    box.fill("12")
    box.press("Enter")
    stage.page.reload()
    rows = table(stage)
    assert len(rows) == 12 and np.polyfit(rows[:, 0], rows[:, 1], 1)[0] < 0


def test_leaving_and_coming_back_keeps_the_scene(visit):
    stage = visit("gradient_descent")
    edit(stage)
    theta = stage.readout("theta")
    stage.act("goto", "home")
    expect(stage.page.locator(".card")).to_have_count(11)
    stage.page.go_back()
    assert stage.readout("theta") == theta
    stage.act("goto", "home")
    stage.act("goto", "gradient_descent")
    assert stage.readout("theta") == theta
    expect(stage.page).to_have_url(re.compile(r"/gradient_descent\?s=2\."))


@pytest.mark.parametrize("token", ["1.eJzLSM3", "nonsense", "7.abc"])
def test_a_damaged_link_opens_the_default_with_a_message(visit, token):
    stage = visit(f"gradient_descent?s={token}")
    expect(stage.page.locator(".notice")).to_contain_text("own example is shown instead")
    assert stage.readout("points") == 30


@pytest.mark.parametrize(("choice", "message"), [(("notation", "wb"), "is damaged"), (("lang", "zh"), "链接已损坏")])
def test_a_damaged_link_is_reported_in_the_voice_chosen_earlier(visit, server, choice, message):
    stage = visit("gradient_descent")
    stage.act(*choice)
    stage.open(f"{server.url}/cost_function?s=1.eJzLSM3")
    expect(stage.page).to_have_url(f"{server.url}/cost_function?{'='.join(choice)}")
    expect(stage.page.locator(".notice:visible")).to_contain_text(message)


def test_language_follows_the_browser_and_the_choice_travels(visit):
    stage = visit("gradient_descent", locale="zh-CN")
    expect(stage.page.locator("nav [aria-current]")).to_contain_text("梯度下降")
    stage.page.mouse.click(*stage.pixel(0.5, 6))
    stage.act("lang", "en")
    stage.act("notation", "wb")
    expect(stage.page.locator(".formula").first).to_contain_text("fw,b(x)=b+wx")
    assert stage.readout("points") == 31
    other = visit(stage.page.url, locale="zh-CN")
    expect(other.page.locator(".formula").first).to_contain_text("fw,b(x)=b+wx")
    other.act("goto", "home")
    expect(other.page.locator("h1")).to_have_text("Machine learning you can drag")
    other.act("lang", "zh")
    expect(other.page.locator("h1")).to_have_text("可以亲手拖动的机器学习")


def test_a_shared_link_can_present_with_controls_hidden(visit):
    stage = visit("gradient_descent")
    stage.page.keyboard.press("q")
    expect(stage.page.locator(".qr svg")).to_be_visible()
    expect(stage.page.locator('[data-drawer="link"]')).to_contain_text("only from this machine")
    stage.page.check('[name="present"]')
    stage.wait()
    stage.page.check('[name="hide"][value="alpha"]')
    stage.wait()
    embedded = visit(stage.page.input_value("[data-link]"))
    expect(embedded.page.locator(".top")).to_be_hidden()
    expect(embedded.slider("alpha")).to_be_hidden()
    expect(embedded.slider("step")).to_be_visible()
    embedded.page.keyboard.press("p")
    expect(embedded.page.locator(".top")).to_be_visible()
    embedded.page.keyboard.press("?")
    expect(embedded.page.locator('[data-drawer="keys"]')).to_contain_text("PageDown")
