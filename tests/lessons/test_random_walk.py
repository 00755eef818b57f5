"""Seeded walks through every lesson and example, in which each picture must be true to its scene."""

import base64
import random

import numpy as np
import pytest

from pages.lessons import COURSE

from .test_every_lesson import assert_drawn
from .visiting import Visitor

MOVES = 30
WALKS = [(name, example) for name in COURSE.names for example in COURSE.lesson(name).examples]

# What a control's command may change besides the control's own field.
POINTS = {"data", "checksum"}
FOLLOWERS = {
    "": set(),
    "points": POINTS,
    "hold_out": POINTS,
    "hold_for_test": POINTS,
    "fit": {"view"},
    "convert": {"alpha", "pinned", "pinned_starts", "start"},
    "convert_sigma": {"sigma"},
    "learn": {"learn"},
    "keep_theta": {"every", "intercept", "landmarks"},
}


def use_a_control(visitor, choices):
    usable = [item for item in visitor.items() if item.get("then") in FOLLOWERS and not item.get("locked")]
    control = choices.choice(usable)
    if "stops" in control:
        value = choices.choice(control["stops"][:12] if control["path"] == "size" else control["stops"])
    elif control["type"] == "toggle":
        value = not visitor.scene[control["path"]]
    else:
        options = [option for option, _ in control["options"]]
        value = [option for option in options if choices.random() < 0.5] if control["many"] else choices.choice(options)
    visitor.use(control, value)
    return {control["path"].split(".")[0], *FOLLOWERS[control["then"]]}


def type_a_number(visitor, choices):
    boxes = [item for item in visitor.items() if item["type"] in ("typed", "player") and "command" not in item]
    if not boxes:
        return use_a_control(visitor, choices)
    box = choices.choice(boxes)
    visitor.use(box, choices.randint(1, 100))
    return {box["path"]}


def press_a_button(visitor, choices):
    buttons = [item for item in visitor.items() if item["type"] == "button" and item["enabled"]]
    if not buttons:
        return use_a_control(visitor, choices)
    button = choices.choice(buttons)
    visitor.command(button["command"], **button["args"])
    return {
        *button["args"],
        *{"pin": {"pinned", "pinned_starts"}, "hold_out_some": {"held_out", *POINTS}}.get(button["command"], ()),
    }


def throw_the_dice(visitor, choices):
    if not any(item.get("path") == "noise" and not item["locked"] for item in visitor.items()):
        return edit_a_point(visitor, choices)
    visitor.command("points", fresh=True)
    return {"seed", *POINTS}


def edit_a_point(visitor, choices):
    rows, (left, right, bottom, top) = list(visitor.scene["data"]["rows"]), visitor.scene["view"]
    tool = choices.choice([tool for tool in visitor.items("tools") if tool["path"] == "data"])
    row, (across, up) = tool["row"], visitor.lesson.parse(visitor.scene, {}).plotted
    row[across], row[up] = choices.uniform(left, right), choices.uniform(bottom, top)
    if visitor.scene["data"]["classes"]:
        row[-2] = float(row[-2] >= 0.5)  # as the stage does, where the class runs up the plot
    if rows and choices.random() < 0.5:
        del rows[choices.randrange(len(rows))]
    visitor.set(data=visitor.scene["data"] | {"rows": [*rows, row]})
    assert visitor.control("example")["value"] == ""
    return {"data"}


def assert_controls_show_what_is_used(visitor, scene, picture):
    roles, facts = scene.data.rows[:, -1], picture.facts
    used = {"size": len(roles), "step": facts.get("step")}
    used |= {path: np.sum(roles == role) / max(len(roles), 1) for path, role in (("held_out", 1), ("test_share", 2))}
    if facts.get("learned") and "theta" in facts:
        used |= {f"landmarks.{i}.2": weight for i, weight in enumerate(facts["theta"][1:])}
        used["intercept"] = facts["theta"][0]
    for item in visitor.items():
        if item["type"] in ("slider", "player", "typed") and "command" not in item:
            name, *cell = item["path"].split(".")
            in_scene = np.array(visitor.scene[name])[tuple(map(int, cell))] if item["path"] not in used else None
            assert item["value"] == pytest.approx(used.get(item["path"], in_scene), rel=5e-3, abs=1e-8), item["path"]
        if item["type"] == "player":
            assert item["value"] <= min(item["stops"][-1], visitor.scene.get("steps", np.inf))
    if visitor.lesson.name == "gradient_descent" and facts and facts["step"] <= 2000:
        assert facts["J"] == pytest.approx(cost_after(scene, visitor.control("step")["value"]), rel=1e-6, abs=1e-9)


def cost_after(scene, steps):
    x, y, theta = scene.data.X[:, 0], scene.data.y, np.array(scene.start[0])
    if scene.scaled:
        x = (x - x.mean()) / (x.std(ddof=1) if np.ptp(x) else 1)
    X = np.column_stack([np.ones(len(x)), x])
    for _ in range(int(steps)):
        theta -= scene.alpha * X.T @ (X @ theta - y) / len(y) * [not scene.one_parameter, 1]
    return np.mean((X @ theta - y) ** 2) / 2


def assert_points_lie_on_their_side(scene, picture):
    if picture.facts.get("accuracy") is None:
        return
    assert np.mean(picture.predict(scene.data.X) == scene.data.y) == picture.facts["accuracy"]
    field = picture.cells["data"].layers[0]
    shades = np.frombuffer(base64.b64decode(field["field"]), np.uint8).reshape(-1, field["columns"])[::-1] - 127.5
    shades -= 127 * scene.cut if field["colours"][1] == "sigma" else 0  # one landmark's boundary is where f is cut
    (left, right, bottom, top), points = field["window"], scene.data.rows[:, :2]
    n = scene.data.n
    cell = np.array([right - left, top - bottom]) / (np.array(shades.shape[::-1]) - 1)
    places = ((points - [left, bottom]) / cell).round().astype(int)
    under, predicted = shades[places[:, 1], places[:, 0]], picture.predict(points[:, :n])
    # A boundary may pass between a point and the nearest sample of the shading.
    clear = (abs(under) > 1) & (picture.predict(([left, bottom] + places * cell)[:, :n]) == predicted)
    assert np.array_equal(under[clear] > 0, predicted[clear] == 1)


@pytest.mark.parametrize(("name", "example"), WALKS)
def test_a_walk(name, example):
    visitor, choices = Visitor(name), random.Random(f"{name} {example}")
    visitor.choose(example)
    assert example == "none" or {"J", "accuracy"} & set(visitor.lesson.finished(visitor.parsed()).facts)
    for move in range(MOVES):
        before = visitor.scene
        # Edits lock the example's own controls, so they come late.
        moves = [use_a_control] * 5 + [type_a_number, press_a_button, throw_the_dice]
        may_change = choices.choice(moves + [edit_a_point] * (move > MOVES / 2))(visitor, choices)
        assert_drawn(visitor)
        assert {field for field in before if before[field] != visitor.scene[field]} <= may_change
        for marks in {"landmarks"} & may_change:
            assert [row[:2] for row in visitor.scene[marks]] == [row[:2] for row in before[marks]]
        scene = visitor.parsed()
        picture = visitor.lesson.finished(scene)
        assert_controls_show_what_is_used(visitor, scene, picture)
        assert_points_lie_on_their_side(scene, picture)
