import assert from "node:assert/strict";
import { test } from "node:test";
import { withTicks } from "../../pages/kit/stage/web/drawing/ticks.js";

const labels = (range, more) => withTicks({ title: { text: "" }, range, ...more }).ticktext.join(" ");

test("an even axis writes all its numbers one way", () => {
  assert.equal(labels([-0.6, 1.6]), "−0.5 0 0.5 1 1.5");
  assert.equal(labels([0, 21000]), "0 5000 10000 15000 20000");
  assert.equal(labels([0, 2.1e7]), "0 0.5×10⁷ 1×10⁷ 1.5×10⁷ 2×10⁷");
  assert.equal(labels([0, 1.1e-6]), "0 0.2×10⁻⁶ 0.4×10⁻⁶ 0.6×10⁻⁶ 0.8×10⁻⁶ 1×10⁻⁶");
  assert.equal(labels([1e9, 1e9 + 15]), "1000000000 1000000005 1000000010 1000000015");
  assert.equal(labels([0, 2.2], { whole: true }), "0 1 2");
});

test("so does a logarithmic one", () => {
  assert.equal(labels([-1, 0.5], { type: "log" }), "0.1 0.2 0.5 1 2");
  assert.equal(labels([-1, 4], { type: "log" }), "0.1 1 10 100 1000 10000");
  assert.equal(labels([-1, 9], { type: "log" }), "10⁰ 10² 10⁴ 10⁶ 10⁸");
  assert.equal(labels([6, 7.1], { type: "log" }), "1×10⁶ 2×10⁶ 5×10⁶ 1×10⁷");
});
