import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from .reading import saved, text_file


def big_table(rows=20_000):
    x = np.random.default_rng(0).uniform(0, 5, rows).round(4)
    y = (1 + 2 * x + np.random.default_rng(1).normal(size=rows)).round(4)
    return x, y, text_file("big.csv", "x,y\n" + "\n".join(f"{a},{b}" for a, b in zip(x, y, strict=True)))


def test_the_first_exercise(visit, shared_data):
    stage = visit("gradient_descent")
    stage.upload(shared_data / "course" / "ex1data1.txt")
    assert stage.readout("J") == pytest.approx(32.0727338775)
    expect(stage.page.locator('[data-readout="J"]')).to_have_text("J = 32.07")
    stage.type_value("alpha", 0.01)
    stage.slider("step").press("End")
    assert stage.readout("theta") == pytest.approx([-3.6302914394, 1.16636235034])
    expect(stage.page.locator('[data-readout="theta"]')).to_have_text("θ = (−3.6303, 1.1664)")
    stage.type_value("alpha", 0.03)
    expect(stage.page.locator(".board .verdict")).to_contain_text(
        "This run diverges. α = 0.03 is not below this data’s limit"
    )


@pytest.mark.parametrize(
    ("names", "points", "theta"),
    [
        (["AutoInsurSweden.txt"], 63, "(19.99, 3.414)"),
        (["noaa_title_rows.csv"], 140, "(−13.9, 0.007163)"),
        (["ex2x.dat", "ex2y.dat"], 50, "(0.7502, 0.06388)"),
    ],
)
def test_files_as_people_saved_them(visit, shared_data, names, points, theta):
    stage = visit("gradient_descent")
    stage.upload([shared_data / "files" / name for name in names])
    assert stage.readout("points") == points
    expect(stage.page.locator('[data-panel="verdict"]')).to_contain_text(theta)


def test_pasted_cells_and_refused_files(visit):
    stage = visit("gradient_descent")
    stage.act("drawer", "preview")
    stage.page.fill('[data-drawer="preview"] textarea', "a\tb\n1\t2\n2\t4\n3\t6\n\t8")
    stage.act("paste")
    expect(stage.page.locator('[data-readout="points"]')).to_have_attribute("data-value", "3")
    for name, text, cause in ("huge.csv", "1,2\n" * 6_000_000, "20 MB"), ("broken.json", "{", "damaged"):
        stage.page.set_input_files("input[type=file]", text_file(name, text))
        expect(stage.page.locator(".notice")).to_contain_text(cause)
        assert stage.readout("points") == 3


def test_large_data_is_fitted_whole_and_survives_a_reload_outside_the_address(visit, tmp_path):
    stage = visit("gradient_descent")
    _, y, file = big_table()
    stage.upload(file)
    assert stage.readout("J") == pytest.approx(np.mean(y**2) / 2)
    expect(stage.page.locator("figcaption").first).to_contain_text("of 20,000 rows drawn")
    stage.page.mouse.click(*stage.spot(0.05, 0.9))
    cost = stage.readout("J")
    stage.page.wait_for_timeout(600)
    assert "s=" not in stage.page.url
    stage.page.reload()
    assert (stage.readout("points"), stage.readout("J")) == (20_001, cost)

    stage.act("share")
    expect(stage.page.locator('[data-drawer="link"]')).to_contain_text("too large for a link")
    scene_file = saved(stage, lambda: stage.act("save", "scene"), tmp_path)
    other = visit("cost_function")
    other.page.set_input_files("input[type=file]", scene_file)
    other.page.wait_for_selector('[data-readout="points"][data-value="20001"]')
    assert other.readout("J") == cost


def test_names_stay_text_in_the_page_and_in_every_export(visit, tmp_path):
    names = ["<b>x</b></script>", "=1+1 $a*b*c$"]
    stage = visit("gradient_descent")
    stage.upload(text_file("names.csv", ",".join(names) + "\n1,2\n2,3.5\n4,5\n"))
    assert stage.plot().locator(".xtitle, .ytitle").all_text_contents() == names
    stage.type_value("step", 20)
    stage.act("drawer", "export")
    with saved(stage, lambda: stage.act("command", "csv"), tmp_path).open(encoding="utf-8-sig") as file:
        head, first, *_ = csv.reader(file)
    assert head[:2] == [names[0], f"'{names[1]}"]
    assert float(first[-1]) == pytest.approx(sum(stage.readout("theta")))
    drawing = saved(stage, lambda: stage.page.click('[data-save="data.svg"]'), tmp_path)
    assert set(names) <= set(ElementTree.parse(drawing).getroot().itertext())
    image = saved(stage, lambda: stage.page.click('[data-save="contours.png"]'), tmp_path)
    assert image.read_bytes().startswith(b"\x89PNG")

    slide = saved(stage, lambda: stage.act("slide_file"), tmp_path)
    offline = visit(slide.as_uri(), offline=True)
    assert offline.plot().locator(".xtitle, .ytitle").all_text_contents() == names
    assert offline.readout("theta") == stage.readout("theta")
    offline.page.click('.reel [data-player="play"]')
    expect(offline.page.locator(".reel input[type=range]")).to_have_attribute("aria-valuetext", "1500", timeout=60_000)
    stage.type_value("step", 1500)
    assert offline.readout("theta") == stage.readout("theta")
