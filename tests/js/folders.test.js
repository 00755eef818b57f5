import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const WEB = new URL("../../pages/kit/stage/web/", import.meta.url);
const ORDER = ["common", "session", "storage", "transport", "drawing", "controls", "board", "gestures", "page", "."];

test("a folder imports only from those before it", () => {
  const files = readdirSync(WEB, { recursive: true }).filter((name) => name.endsWith(".js"));
  const rank = (file) => ORDER.indexOf(posix.dirname(file));
  assert.ok(files.length > 30);
  for (const file of files.map((name) => name.replaceAll("\\", "/"))) {
    assert.ok(rank(file) >= 0, file);
    for (const [, imported] of readFileSync(new URL(file, WEB), "utf8").matchAll(/"(\.\.?\/[^"]+\.js)"/g))
      assert.ok(rank(posix.join(posix.dirname(file), imported)) <= rank(file), `${file} imports ${imported}`);
  }
});
