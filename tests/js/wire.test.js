import assert from "node:assert/strict";
import { test } from "node:test";
import { Wire } from "../../pages/kit/stage/web/transport/wire.js";

function connected() {
  const [sent, clock] = [[], { time: 0, now: () => clock.time }];
  const wire = new Wire(clock, () => {});
  wire.send = (_, message) => sent.push(message.seq);
  return { wire, sent, clock };
}

test("a reply to a later request loses the earlier one, whose own reply is then ignored", async () => {
  const { wire } = connected();
  const asked = [wire.ask({}), wire.ask({})];
  wire.receive({ seq: 2, link: "second" });
  wire.receive({ seq: 1, link: "first" });
  assert.deepEqual(await Promise.all(asked), [null, { seq: 2, link: "second" }]);
});

test("an overdue request is repeated, unless the server is at work", () => {
  const { wire, sent, clock } = connected();
  wire.ask({});
  wire.check(true, false);
  clock.time = 5000;
  wire.check(true, true);
  assert.deepEqual(sent, [1]);
  wire.check(true, false);
  assert.deepEqual(sent, [1, 1]);
});

test("the latest request is repeated once after an outage", () => {
  const { wire, sent } = connected();
  wire.ask({});
  wire.ask({});
  for (const isUp of [false, false, true, true]) wire.check(isUp, false);
  assert.deepEqual(sent, [1, 2, 2]);
});

test("a request that must wait its turn is sent again", async () => {
  const { wire, sent } = connected();
  const asked = wire.ask({});
  wire.receive({ seq: 1, waiting: true });
  await new Promise(setImmediate);
  wire.receive({ seq: 2, link: "here" });
  assert.deepEqual([(await asked).link, sent], ["here", [1, 2]]);
});

test("the delay leaves out the server's own time", () => {
  const { wire, clock } = connected();
  wire.ask({});
  clock.time = 300;
  wire.receive({ seq: 1, seconds: 0.1 });
  assert.equal(wire.delay, 100); // halfway from 0 to 200
});
