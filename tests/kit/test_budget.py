"""The server's one budget: who waits, what is dropped, and that everyone still gets the right picture."""

import asyncio
import gc
import json
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from pages.kit.hosts.budget import MB, PLACE_SECONDS, SMALL, Budget, Holding
from pages.kit.hosts.guest import PIECE_SECONDS, Guest
from pages.kit.hosts.weights import bytes_needed, cached_bytes
from pages.kit.protocol import Request
from pages.kit.stage.visit import Visit
from pages.lessons import COURSE
from tests.support import visitor as protocol
from tests.support.large_files import digit_csv, digits

ROWS, COLUMNS = 40_000, 21  # 7 MB of rows, from a file of 1.7 MB


def run(coroutine):
    """Aside, since Playwright leaves a loop running in the main thread."""
    with ThreadPoolExecutor() as aside:
        return aside.submit(asyncio.run, coroutine).result()


@pytest.fixture(autouse=True)
def short_pieces(monkeypatch):
    """As on a slow line, so that these small files and their replies take several."""
    monkeypatch.setattr(protocol, "LARGEST", 2**17)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


def budget_of(clock, total=100, idle=100, arrivals=50, work=50):
    return Budget(total * MB, idle * MB, arrivals * MB, work * MB, patience=0, clock=clock)


def in_lane(budget, count):
    return [Holding(lambda: None, budget.work) for _ in range(count)]


def test_large_claims_are_served_in_order_and_small_ones_never_wait(clock):
    budget = budget_of(clock)
    first, second, third, small = in_lane(budget, 4)
    assert budget.take(first, 40 * MB)
    assert not budget.take(second, 45 * MB)
    assert not budget.take(third, 10 * MB)  # it would fit, but a stream of such would starve the second
    assert budget.take(small, SMALL)
    budget.keep(first, 0)
    assert not budget.take(third, 10 * MB)
    assert budget.take(second, 45 * MB)


def test_a_claim_beyond_the_lane_has_it_alone(clock):
    budget = budget_of(clock)
    first, huge, small = in_lane(budget, 3)
    assert budget.take(small, SMALL) and budget.take(first, 10 * MB)
    assert not budget.take(huge, 500 * MB)
    budget.keep(first, 10 * MB)
    assert budget.take(huge, 500 * MB)
    assert not budget.take(first, 10 * MB)


def test_two_that_want_more_do_not_wait_for_each_other(clock):
    budget = budget_of(clock)
    both = in_lane(budget, 2)
    assert all(budget.take(holding, 20 * MB) for holding in both)
    assert any(budget.take(holding, 40 * MB) for holding in both * 2)


def test_a_browser_that_has_gone_loses_its_place_and_its_pin(clock):
    budget = budget_of(clock)
    stalled, gone, patient = in_lane(budget, 3)
    budget.keep(stalled, 40 * MB, PLACE_SECONDS / 2)
    assert not budget.take(gone, 40 * MB)
    clock.now = PLACE_SECONDS - 1
    assert not budget.take(patient, 40 * MB)
    clock.now = PLACE_SECONDS + 1
    assert budget.take(patient, 40 * MB)


def test_what_is_idle_longest_goes_first_what_is_small_last_and_never_what_is_pinned(clock):
    budget, dropped, holdings = budget_of(clock), [], []
    for name, size in ("small", 1), ("pinned", 30), ("old", 30), ("new", 39):
        holdings.append(Holding(lambda name=name: dropped.append(name)))
        budget.keep(holdings[-1], size * MB, 60 * (name == "pinned"))
        clock.now += 1
    work = Holding(lambda: None)
    for size, expected in (0, ""), (20, "old"), (69, "old new"), (200, "old new small"):
        budget.take(work, size * MB)
        budget.make_room()
        assert dropped == expected.split()


class Local(protocol.Visitor):
    """The benchmarks' visitor, wired straight to a guest. Others get a turn between its messages."""

    def __init__(self, budget, lesson="normal_equation"):
        super().__init__(None, lesson)
        self.guest, self.waits = Guest(budget), 0
        self.visit = Visit(COURSE, lesson, self.guest.turn_page())
        self.scene = json.loads(json.dumps(COURSE.lesson(lesson).default.dump()))

    async def exchange(self, request):
        await asyncio.sleep(0)
        reply = protocol.decoded(self.guest.answer(json.loads(json.dumps(request)), self.visit.answer, {}))
        self.waits += "waiting" in reply
        assert self.waits < 1000
        return reply


def cost_in(reply):
    return float("".join(reply["parts"]).split(r"data-readout=\"J\" data-value=\"")[1].split("\\")[0])


def least_cost(seed):
    cells = digits(ROWS, COLUMNS, seed).astype(float)
    return np.linalg.lstsq(np.column_stack([np.ones(ROWS), cells[:, :-1]]), cells[:, -1])[1][0] / (2 * ROWS)


def loaded(budget, seed=0):
    visitor = Local(budget)
    run(visitor.upload(*digit_csv(ROWS, COLUMNS, seed)))
    return visitor


def test_visitors_who_cannot_all_fit_take_turns_and_each_gets_their_own_answer(clock, monkeypatch):
    monkeypatch.setattr("pages.kit.hosts.budget.SMALL", MB // 2)
    budget = budget_of(clock, total=40, arrivals=4, work=45)
    visitors = [Local(budget) for _ in range(6)]

    async def work(visitor, seed):
        costs = [cost_in(await visitor.upload(*digit_csv(ROWS, COLUMNS, seed)))]
        for _ in range(2):
            costs.append(cost_in(await visitor.ask()))
            assert sum(one.guest.kept.row_bytes + cached_bytes(one.guest.kept) for one in visitors) <= budget.total
        return costs

    async def everyone():
        return await asyncio.gather(*map(work, visitors, range(6)))

    for seed, costs in enumerate(run(everyone())):
        assert costs == pytest.approx([least_cost(seed)] * 3)
    assert sum(visitor.waits for visitor in visitors) and sum(visitor.resends for visitor in visitors)


def test_dropped_rows_are_freed_without_a_collection_and_are_sent_again_once(clock):
    budget = budget_of(clock, total=45)
    gc.disable()
    try:
        first = loaded(budget)
        run(first.ask())
        rows = [weakref.ref(array) for array in (first.guest.kept.data[1].rows, first.guest.kept.data[1].undrawn.rows)]
        loaded(budget, 1)
        assert [array() for array in rows] == [None, None]
    finally:
        gc.enable()
    assert [cost_in(run(first.ask())) for _ in range(2)] == pytest.approx([least_cost(0)] * 2)
    assert first.resends == 1


def test_idle_rows_make_way_for_the_results_of_the_visitor_who_is_at_work(clock):
    budget = budget_of(clock, idle=20)
    paused = loaded(budget)
    clock.now += 1
    working = loaded(budget, 1)
    run(working.ask())
    assert working.guest.kept.data and not paused.guest.kept.undrawn_by_key


def test_a_lone_visitor_keeps_their_rows_and_results(clock):
    visitor = loaded(budget_of(clock, total=20, work=1))
    run(visitor.ask())
    data = visitor.guest.kept.data[1]
    run(visitor.ask())
    assert visitor.guest.kept.data[1] is data and not visitor.resends


@pytest.mark.parametrize("is_left", [False, True])
def test_a_reply_is_safe_while_it_is_fetched_and_made_again_if_it_was_left(clock, is_left):
    budget, replies = budget_of(clock, total=1), []

    class Pausing(Local):
        async def exchange(self, request):
            if "more" in request and len(replies) == 1:
                clock.now += PIECE_SECONDS + (1 if is_left else -1)
                budget.make_room()
            reply = await super().exchange(request)
            if "long" in reply:
                replies.append(reply["long"]["id"])
            return reply

    assert cost_in(run(Pausing(budget).upload(*digit_csv(ROWS, COLUMNS)))) == pytest.approx(least_cost(0))
    assert len(set(replies)) == 1 + is_left


def test_rows_reach_the_browser_even_if_the_reply_that_first_held_them_did_not(clock):
    visitor = Local(budget_of(clock))
    before = visitor.scene
    for _ in range(2):
        visitor.scene = before
        assert run(visitor.upload(*digit_csv(ROWS, COLUMNS)))["undrawn"].keys() == {visitor.scene["data"]["bulk"]}


@pytest.mark.parametrize("dropped", [False, True])
def test_a_scene_with_the_same_rows_is_tried_on_another_lesson(clock, dropped):
    visitor = loaded(budget_of(clock))
    if dropped:
        visitor.guest.kept.drop_rows()
    args = {"lesson": "feature_scaling", "scene": {"version": 2, "data": visitor.scene["data"]}}
    assert cost_in(run(visitor.ask(command={"name": "try_on", "args": args}))) == pytest.approx(least_cost(0))
    assert visitor.resends == dropped


def test_an_ended_visit_leaves_the_budget(clock):
    budget = budget_of(clock)
    visitor = loaded(budget)
    assert budget.used > 8 * ROWS * COLUMNS
    del visitor
    gc.collect()
    assert budget.used == 0


@pytest.mark.parametrize("lesson", ["feature_scaling", "normal_equation"])
def test_a_drag_takes_and_leaves_about_what_the_budget_is_told(lesson):
    visitor = Local(Budget(), lesson)
    run(visitor.upload(*digit_csv(3 * ROWS, COLUMNS)))
    kept, request = visitor.guest.kept, Request(scene=visitor.scene)
    kept.drop_results()
    tracemalloc.start()
    visitor.visit.answer(request)
    left, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert cached_bytes(kept) == pytest.approx(left, rel=0.1)
    assert peak < 1.2 * bytes_needed(request, kept.undrawn_by_key)
