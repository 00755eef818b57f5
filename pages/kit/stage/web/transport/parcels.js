// Long requests and replies cross in short pieces. protocol.py describes the messages.

import { newId } from "../common/ids.js";
import { tooBig, words } from "../common/wording.js";

// Streamlit drops a connection that has not answered a ping in 30 s, and a ping waits behind the piece on the line.
const PIECE_MS = 1500;
const FIRST = 2 ** 18;
const SMALLEST = 2 ** 15;
const LARGEST = 2 ** 21; // Streamlit keeps several copies of a message, and serves nobody else while it parses one
const REPLY_FACTOR = 4; // a reply's first piece may be this much longer than a request's, so most replies have one

/** @typedef {{ id: string, blob: Blob, at: number }} Parcel `at` is how much the server last said it held. */
/** @typedef {{ cancel: () => void }} Trip One request and its reply. */

/** @type {WeakMap<Blob, Parcel>} */
const known = new WeakMap();

/** @param {Blob} blob */
function parcelOf(blob) {
  const parcel = known.get(blob) ?? { id: newId(), blob, at: 0 };
  known.set(blob, parcel);
  return parcel;
}

/** A value's JSON, and the blobs that it names. @param {StageRequest} whole */
function serialised(whole) {
  /** @type {Set<Parcel>} */
  const blobs = new Set();
  const text = JSON.stringify(whole, (_, value) => {
    if (!(value instanceof Blob)) return value;
    blobs.add(parcelOf(value));
    return { parcel: parcelOf(value).id };
  });
  return { text, blobs };
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** The next `room` bytes that the server lacks. @param {Parcel[]} parcels @param {number} room */
function nextPieces(parcels, room) {
  const pieces = parcels.map(async ({ id, blob, at }) => {
    const piece = blob.slice(at, at + room);
    room -= piece.size;
    return { id, at, size: blob.size, piece: piece.size ? await base64(piece) : "" };
  });
  return Promise.all(pieces);
}

/** The size of the next piece, after one of `size` bytes. @param {number} size @param {number} started */
function paced(size, started) {
  return Math.round(Math.min(Math.max((size * PIECE_MS) / (performance.now() - started), SMALLEST), LARGEST));
}

/** @param {number[]} sizes */
function total(sizes) {
  return sizes.reduce((sum, size) => sum + size, 0);
}

export class Parcels {
  #exchange;
  #onTransfer;
  /** The latest request. One before it stops at its next piece. @type {Trip | null} */
  #latest = null;

  /** @param {(message: Message) => Promise<Received | null>} exchange @param {(transfer: Transfer | null) => void} onTransfer */
  constructor(exchange, onTransfer) {
    this.#exchange = exchange;
    this.#onTransfer = onTransfer;
  }

  /** @param {StageRequest} request @returns {Promise<Received | null>} */
  carry(request) {
    this.abandon();
    return new Promise((resolve, reject) => {
      const end = (/** @type {Received | null} */ reply) => {
        if (this.#latest === trip) this.abandon();
        resolve(reply);
      };
      const trip = { cancel: () => end({ refusal: words.cancelled }) };
      this.#latest = trip;
      this.#roundTrip(request, trip).then(end, reject);
    });
  }

  abandon() {
    this.#latest = null;
    this.#onTransfer(null);
  }

  /** @param {StageRequest} request @param {Trip} trip @returns {Promise<Received | null>} */
  async #roundTrip(request, trip) {
    const first = await this.#send(request, trip);
    if (first?.too_large) return { refusal: tooBig(words.too_big_to_send, first.too_large) };
    const reply = first?.long && first.piece ? await this.#receive(first.long, first.piece, trip) : first;
    if (!reply?.lost) return reply;
    return this.#latest === trip ? this.#roundTrip(request, trip) : null; // the server restarted during its reply
  }

  /** Show how far a trip has come, if it is to go on. @param {Trip} trip @param {Omit<Transfer, "cancel">} state */
  #goesOn(trip, state) {
    if (this.#latest === trip) this.#onTransfer({ ...state, ...trip });
    return this.#latest === trip;
  }

  /** @param {StageRequest} request @param {Trip} trip */
  async #send(request, trip) {
    const { text, blobs } = serialised(request);
    if (!blobs.size && text.length <= FIRST) return this.#sendWhole(request, trip);
    const parcels = [parcelOf(new Blob([text])), ...blobs];
    const size = total(parcels.map(({ blob }) => blob.size));
    for (let room = FIRST, waiting = false; ; ) {
      const pieces = await nextPieces(parcels, waiting ? 0 : room);
      const done = total(parcels.map(({ at }) => at));
      if (!this.#goesOn(trip, { way: waiting ? "waiting" : "sending", done, size })) return null;
      const started = performance.now();
      const reply = await this.#exchange({ parcels: pieces, room: REPLY_FACTOR * room });
      if (!reply || reply.too_large) return reply;
      if (reply.interrupted) {
        room = SMALLEST;
        continue;
      }
      for (const [index, parcel] of parcels.entries()) parcel.at = reply.held?.[index] ?? parcel.blob.size;
      if (!reply.held) return reply;
      if (size - done >= room && !waiting && !reply.waiting) room = paced(room, started);
      waiting = Boolean(reply.waiting);
    }
  }

  /** The server lets a moment pass before it says `waiting`. @param {StageRequest} request @param {Trip} trip */
  async #sendWhole(request, trip) {
    do {
      const reply = await this.#exchange({ ...request, room: REPLY_FACTOR * FIRST });
      if (!reply?.waiting) return reply;
    } while (this.#goesOn(trip, { way: "waiting", done: 0, size: 1 }));
    return null;
  }

  /** @param {LongReply} long @param {Uint8Array} piece @param {Trip} trip @returns {Promise<Received | null>} */
  async #receive({ id, size }, piece, trip) {
    const whole = new Uint8Array(size);
    whole.set(piece);
    for (let done = piece.length, room = Math.min(piece.length, LARGEST); done < size; ) {
      if (!this.#goesOn(trip, { way: "receiving", done, size })) return null;
      const started = performance.now();
      const reply = await this.#exchange({ more: { id, at: done }, room });
      if (reply?.interrupted) {
        room = SMALLEST;
        continue;
      }
      if (!reply?.piece) return reply;
      whole.set(reply.piece, done);
      done += reply.piece.length;
      room = paced(room, started);
    }
    return JSON.parse(new TextDecoder().decode(whole));
  }
}
