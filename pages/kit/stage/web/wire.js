// Requests to Python, sent as Streamlit component state and matched to replies by sequence number.

const WATCH_MS = 250;
const PATIENCE_MS = 2000;

export class Wire {
  /** @type {Send} */
  send = () => {};
  /** Milliseconds that the network and Streamlit add to a request, smoothed. */
  delay = 0;
  #seq = 0;
  connected = true;
  /** @type {Map<number, { request: Json, sent: number, resolve: (reply: Json | null) => void }>} */
  #waiting = new Map();

  /** @param {(connected: boolean) => void} onConnection */
  constructor(onConnection) {
    setInterval(() => this.#watch(onConnection), WATCH_MS);
  }

  /** @param {Json} request @returns {Promise<Json | null>} Null if a later request overtook it. */
  ask(request) {
    return new Promise((resolve) => {
      this.#waiting.set(++this.#seq, { request, sent: 0, resolve });
      this.resend();
    });
  }

  /** Requests carry the whole scene and change nothing on the server, so repeating one is safe. */
  resend() {
    const latest = this.#waiting.get(this.#seq);
    if (!latest) return;
    latest.sent = performance.now();
    this.send("request", { ...latest.request, seq: this.#seq, sent: latest.sent });
  }

  /** @param {Json} reply */
  receive(reply) {
    for (const [seq, { sent, resolve }] of this.#waiting) {
      if (seq > reply.seq) break;
      this.#waiting.delete(seq);
      if (seq === reply.seq) this.delay += (performance.now() - sent - 1000 * (reply.seconds ?? 0) - this.delay) / 2;
      resolve(seq === reply.seq ? reply : null);
    }
  }

  /** The page has changed, so no reply will come. */
  abandon() {
    this.receive({ seq: Infinity });
  }

  /** @param {(connected: boolean) => void} onConnection */
  #watch(onConnection) {
    const app = document.querySelector("[data-test-connection-state]");
    const connected = app?.getAttribute("data-test-connection-state") === "CONNECTED";
    const running = app?.getAttribute("data-test-script-state") === "running";
    const waited = performance.now() - (this.#waiting.get(this.#seq)?.sent ?? Infinity);
    // A large upload needs its time on a slow line, and a second copy would only slow it.
    const request = this.#waiting.get(this.#seq)?.request;
    const patience = request?.bulks || request?.command?.args.files ? 30 * PATIENCE_MS : PATIENCE_MS;
    if (connected && (!this.connected || (!running && waited > patience))) this.resend();
    if (connected !== this.connected) onConnection(connected);
    this.connected = connected;
  }
}

/** @param {PackedFrame} frame @param {string[]} parts @returns {Frame} */
export function unpack(frame, parts) {
  const cells = Object.entries(frame.cells).map(([name, places]) => [name, places.map((place) => parts[place])]);
  return { ...frame, layout: parts[frame.layout], cells: Object.fromEntries(cells) };
}
