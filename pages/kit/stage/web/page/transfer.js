// The progress of a long upload or reply.

import { find, make } from "../common/dom.js";
import { megabytes, worded, words } from "../common/wording.js";
import { stage } from "./shell.js";

const label = make("span", { id: "transfer-label" });
const bar = make("progress", { "aria-labelledby": label.id });
const cancel = make("button");
const box = make("div", { class: "transfer" }, label, bar, cancel);

/** @param {Transfer | null} transfer */
export function showTransfer(transfer) {
  if (!transfer) return box.remove();
  const { way, done, size } = transfer;
  const texts = { sending: words.sending, receiving: words.receiving, waiting: words.waiting };
  label.textContent = worded(texts[way], { done: megabytes(done, 1), size: megabytes(size, 1) });
  Object.assign(bar, { max: size, value: done });
  cancel.textContent = words.cancel;
  cancel.onclick = transfer.cancel;
  if (!box.isConnected) find(".messages", stage)?.append(box);
}
