// Requests to Python, sent as Streamlit component state and matched to replies by sequence number.

import { Parcels } from "./parcels.js";

const PATIENCE_MS = 2000;
const PIECE_PATIENCE_MS = 30000; // a piece needs its time on a slow line, and a second copy would only slow it
const NEWLINE = 10;

export class Wire {
  /** @type {Send} */
  send = () => {};
  /** Milliseconds that the network and Streamlit add to a request, smoothed. */
  delay = 0;
  #seq = 0;
  connected = true;
  /** @type {Map<number, { message: Message, sent: number, resolve: (reply: Received | null) => void }>} */
  #waiting = new Map();
  #clock;
  #parcels;

  /** @param {Pick<Performance, "now">} clock @param {(transfer: Transfer | null) => void} onTransfer */
  constructor(clock, onTransfer) {
    this.#clock = clock;
    this.#parcels = new Parcels((message) => this.exchange(message), onTransfer);
  }

  /** A request of any length, which may hold blobs. @param {StageRequest} request Null comes back if a later one overtook it. */
  ask(request) {
    return this.#parcels.carry(request);
  }

  /** One message each way. @param {Message} message @returns {Promise<Received | null>} */
  exchange(message) {
    return new Promise((resolve) => {
      this.#waiting.set(++this.#seq, { message, sent: 0, resolve });
      this.resend();
    });
  }

  /** Requests carry the whole scene and pieces their place, so repeating a message is safe. */
  resend() {
    const latest = this.#waiting.get(this.#seq);
    if (!latest) return;
    latest.sent = this.#clock.now();
    this.send("request", { ...latest.message, seq: this.#seq, sent: latest.sent });
  }

  /** @param {Received} reply */
  receive(reply) {
    const answered = reply.seq ?? 0;
    for (const [seq, { message, sent, resolve }] of this.#waiting) {
      if (seq > answered) break;
      this.#waiting.delete(seq);
      if (seq === answered && !isPiece(message) && reply.seconds)
        this.delay += (this.#clock.now() - sent - 1000 * reply.seconds - this.delay) / 2;
      resolve(seq === answered ? reply : null);
    }
  }

  /** The page has changed, so no reply will come. */
  abandon() {
    this.#parcels.abandon();
    this.receive({ seq: Infinity });
  }

  /** Repeat what may have been lost. @param {boolean} connected @param {boolean} running The server is at work. */
  check(connected, running) {
    const latest = this.#waiting.get(this.#seq);
    const overdue =
      latest && this.#clock.now() - latest.sent > (isPiece(latest.message) ? PIECE_PATIENCE_MS : PATIENCE_MS);
    if (connected && (!this.connected || (!running && overdue))) this.resend();
    // The piece may itself have choked a line that has slowed, so a shorter one takes its place.
    if (this.connected && !connected && latest && isPiece(latest.message))
      this.receive({ seq: this.#seq, interrupted: true });
    this.connected = connected;
  }
}

/** @param {Message} message */
function isPiece(message) {
  return "parcels" in message || "more" in message;
}

/** A message from Python: JSON, and after a newline any `piece` of a long reply. @param {Uint8Array} data @returns {Received} */
export function decode(data) {
  const end = data.indexOf(NEWLINE);
  const head = JSON.parse(new TextDecoder().decode(end < 0 ? data : data.subarray(0, end)));
  return end < 0 ? head : { ...head, piece: data.subarray(end + 1) };
}
