import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { History } from "../../pages/kit/stage/web/session/history.js";
import { Session } from "../../pages/kit/stage/web/session/session.js";

const SLIDER = { path: "a", stops: [0, 1, 2, 3] };

/** A frame that is only its name, added to `parts`. */
function frameNamed(name, parts, unfinished = false) {
  return { layout: parts.push(name) - 1, cells: {}, unfinished };
}

function picture(name, more = {}, unfinished = false) {
  const parts = [];
  return { frame: frameNamed(name, parts, unfinished), parts, link: `link to ${name}`, ...more };
}

function framesAhead(values) {
  const parts = [];
  return { ahead: values.map((value) => ({ value, frame: frameNamed(`stop ${value}`, parts) })), parts };
}

/** A session on the scene {a: 0, b: 0}, with a server and a clock that move only when told to. */
function opened({ delay = 0 } = {}) {
  const [asked, drawn, settled, timers] = [[], [], [], new Set()];
  const server = { ask: (request) => new Promise((reply) => asked.push({ ...request, reply })), delay: () => delay };
  const clock = { setTimeout: (task) => timers.add(task) && task, clearTimeout: (task) => timers.delete(task) };
  const nothing = () => {};
  const session = new Session({ a: 0, b: 0 }, new History(), server, clock, {
    ...{ setup: nothing, replied: nothing, changed: nothing },
    picture: (frame) => drawn.push(frame.layout),
    settled: (link) => settled.push(link),
  });
  session.open(picture("first"));
  drawn.length = 0;
  return {
    ...{ session, asked, drawn, settled },
    /** Answers the oldest request, or the one at `place`. */
    answer(reply, place = 0) {
      asked.splice(place, 1)[0].reply(reply);
      return new Promise(setImmediate);
    },
    pause() {
      for (const task of [...timers]) if (timers.delete(task)) task();
    },
  };
}

describe("edits", () => {
  test("apply at once, and those made during a request share the next", async () => {
    const { session, asked, drawn, answer } = opened();
    for (const value of [1, 2, 3]) session.set("a", value);
    assert.deepEqual([session.state, session.scene.a, asked.length, asked[0].scene.a], ["drawing", 3, 1, 1]);
    await answer(picture("one"));
    assert.deepEqual([session.busy, asked.length, asked[0].scene.a], [true, 1, 3]);
    await answer(picture("three"));
    assert.deepEqual([session.state, session.busy, drawn], ["idle", false, ["one", "three"]]);
  });

  test("of one gesture are one undo step", () => {
    const { session } = opened();
    session.begin();
    for (const value of [1, 2]) session.set("a", value);
    session.end();
    session.set("b", 1);
    session.undoOrRedo("undo");
    assert.deepEqual(session.scene, { a: 2, b: 0 });
    session.undoOrRedo("undo");
    assert.deepEqual([session.scene, session.history.past], [{ a: 0, b: 0 }, []]);
  });

  test("give their link after a pause, and not during a gesture", async () => {
    const { session, settled, answer, pause } = opened();
    session.begin();
    session.set("a", 1);
    await answer(picture("one"));
    pause();
    session.end();
    assert.deepEqual(settled, []);
    pause();
    assert.deepEqual(settled, ["link to one"]);
  });

  test("whose picture is unfinished are asked for until it is finished", async () => {
    const { session, asked, answer } = opened();
    session.set("a", 1);
    await answer(picture("half", {}, true));
    assert.deepEqual([session.busy, asked[0].idle], [false, true]);
    await answer(picture("whole"));
    assert.deepEqual(asked, []);
  });
});

describe("commands", () => {
  test("hold back later edits, which apply to their result", async () => {
    const { session, asked, answer } = opened();
    const done = session.command("double");
    session.set("b", 1);
    assert.deepEqual([session.state, session.scene.b], ["commanding", 0]);
    await answer(picture("doubled", { scene: { a: 8, b: 0 } }));
    assert.deepEqual([(await done).scene.a, asked[0].scene], [8, { a: 8, b: 1 }]);
  });

  test("wait for the picture in flight, and carry the edits before them", async () => {
    const { session, asked, answer } = opened();
    session.set("a", 1);
    session.set("b", 2, "points");
    assert.equal(asked.length, 1);
    await answer(picture("one"));
    assert.deepEqual([asked[0].scene, asked[0].command.name], [{ a: 1, b: 2 }, "points"]);
  });

  test("of a drag are sent first and latest only, each on the scene at the press", async () => {
    const { session, asked, answer } = opened();
    const base = session.scene;
    session.begin();
    for (const x of [1, 2, 3]) session.command("drag", { x }, base);
    await answer(picture("one", { scene: { a: 1, b: 0 } }));
    assert.deepEqual([asked[0].scene, asked[0].command.args], [base, { x: 3 }]);
    await answer(picture("three", { scene: { a: 3, b: 0 } }));
    assert.deepEqual([asked, session.scene.a, session.history.past], [[], 3, [base]]);
  });

  test("outlive one reload with the edits behind them, unless they hold files", async () => {
    const { session } = opened();
    session.command("double");
    session.command("upload", { files: [] });
    session.set("b", 1);
    const next = opened();
    next.session.resume(JSON.parse(JSON.stringify(session.waiting)));
    assert.deepEqual([next.asked[0].command.name, next.session.waiting], ["double", []]);
    await next.answer(picture("doubled", { scene: { a: 8, b: 0 } }));
    assert.deepEqual([next.session.scene, next.asked[0].command], [{ a: 8, b: 1 }, undefined]);
  });
});

describe("a refused", () => {
  test("edit goes back to the last scene drawn, and leaves no undo step", async () => {
    const { session, asked, answer } = opened();
    session.set("a", -1);
    await answer({ refusal: "No." });
    assert.deepEqual([session.scene.a, session.refusal, session.history.past, asked[0].scene.a], [0, "No.", [], 0]);
    await answer(picture("first"));
    assert.deepEqual([session.busy, session.refusal], [false, ""]);
  });

  test("command gives null, and keeps the edits before it", async () => {
    const { session, asked, answer } = opened();
    for (const value of [1, 2]) session.set("a", value);
    const done = session.command("double");
    await answer(picture("one"));
    await answer({ refusal: "No." });
    assert.deepEqual([await done, asked[0].scene.a, asked[0].command], [null, 2, undefined]);
  });

  test("command of a control takes the control's value back", async () => {
    const { session, answer } = opened();
    session.set("a", 5, "points");
    await answer({ refusal: "No." });
    assert.equal(session.scene.a, 0);
  });

  test("scene that was drawn before is not asked for again", async () => {
    const { session, asked, answer, pause } = opened();
    session.refresh();
    await answer({ refusal: "No." });
    pause();
    assert.deepEqual([session.busy, asked], [false, []]);
  });

  test("batch of frames is not asked for again, and playback does not wait for it", async () => {
    const { session, asked, answer } = opened();
    session.watch(SLIDER);
    await answer({ refusal: "No." });
    assert.deepEqual([asked, session.refusal, session.isReady(SLIDER, 1)], [[], "", true]);
    session.slide(SLIDER, 1);
    assert.equal(session.state, "drawing");
  });
});

describe("a lost", () => {
  test("picture is asked for again", async () => {
    const { session, asked, answer } = opened();
    session.set("a", 1);
    await answer(null);
    assert.deepEqual([session.busy, asked[0].scene.a], [true, 1]);
  });

  test("command gives null, and lets the edits behind it through", async () => {
    const { session, asked, answer } = opened();
    const done = session.command("double");
    session.set("b", 1);
    await answer(null);
    assert.deepEqual([await done, asked[0].scene, asked[0].command], [null, { a: 0, b: 1 }, undefined]);
  });

  test("batch of frames is asked for again", async () => {
    const { session, asked, answer } = opened();
    session.watch(SLIDER);
    await answer(null);
    assert.deepEqual(asked[0].ahead.values, SLIDER.stops);
  });
});

describe("a late", () => {
  test("picture does not replace a newer one from the reel", async () => {
    const { session, drawn, answer } = opened();
    session.watch(SLIDER);
    await answer(framesAhead([0, 1]));
    session.slide(SLIDER, 3);
    session.slide(SLIDER, 1);
    await answer(picture("three"), 1);
    assert.deepEqual([drawn, session.scene.a, session.busy], [["stop 1"], 1, false]);
  });

  test("batch of frames for an earlier scene is never shown", async () => {
    const { session, drawn, answer } = opened();
    session.watch(SLIDER);
    session.set("b", 1);
    await answer(framesAhead(SLIDER.stops));
    await answer(picture("edited"));
    session.slide(SLIDER, 1);
    assert.deepEqual([drawn, session.state], [["edited"], "drawing"]);
  });

  test("reply to a stopped session changes nothing", async () => {
    const { session, asked, drawn, answer } = opened();
    const done = session.command("double");
    session.stop();
    session.set("b", 1);
    await answer(picture("doubled", { scene: { a: 8, b: 0 } }));
    assert.deepEqual(
      [await done, session.state, session.scene, drawn, asked],
      [null, "stopped", { a: 0, b: 0 }, [], []],
    );
  });
});

describe("a reel", () => {
  test("is fetched nearest first, and only forward while playing", async () => {
    const { session, asked, answer } = opened();
    session.set("a", 2);
    await answer(picture("two"));
    session.watch(SLIDER);
    assert.deepEqual(asked[0].ahead.values, [2, 3, 1, 0]);
    session.watch(SLIDER, true);
    await answer(framesAhead([2]));
    assert.deepEqual(asked[0].ahead.values, [3]);
  });

  test("shows a stop with no request, and asks for its link after a pause", async () => {
    const { session, asked, drawn, settled, answer, pause } = opened();
    session.watch(SLIDER);
    await answer(framesAhead(SLIDER.stops));
    session.slide(SLIDER, 2);
    assert.deepEqual([drawn, asked, session.busy], [["stop 2"], [], false]);
    pause();
    await answer(picture("two"));
    pause();
    assert.deepEqual(settled, ["link to two"]);
  });

  test("rides along with an edit on a slow line only", () => {
    for (const delay of [0, 150]) {
      const { session, asked } = opened({ delay });
      session.watch(SLIDER);
      session.slide(SLIDER, 1);
      assert.equal(Boolean(asked[1].ahead), delay > 0);
    }
  });
});
