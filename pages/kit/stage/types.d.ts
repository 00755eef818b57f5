// What passes between Python and the stage. pages/kit/stage/visit.py writes the other side.

declare const Plotly: any;
declare const ASSETS: { web: string; plotly: string; files: string[] };

type Json = Record<string, any>;
type Send = (name: string, value: Json) => void;
type Delivery = { data: Uint8Array; setStateValue: Send };

type Rows = number[][];
type Scene = Json & { data: { names: string[]; classes: string[] | null; rows: Rows; origin: string; bulk: string | null } };
type Slide = { lesson: string; caption: string; scene: Scene };
type KeptSlide = Slide & { id: string };
type Table = { title: string; columns: string[]; least: number; most: number };
type Setup = {
  html: string;
  title: string;
  lang: string;
  notation: string;
  words: Record<string, string>;
  guide: { caption: string; challenge: boolean }[];
  tables: Record<string, Table>;
  /** The most bytes in a table's files, and the most bytes and slides in a scene file or deck. */
  limits: { table: number; file: number; slides: number };
  /** What a scene file or deck may name. The last version is the one to write. */
  stored: { versions: number[]; lessons: string[] };
};

/** A long message on its way, in bytes. */
type Transfer = { way: "sending" | "receiving" | "waiting"; done: number; size: number; cancel(): void };

/** A picture. Each part is JSON text, so an unchanged one is known without parsing it. */
type Frame = { layout: string; cells: Record<string, string[]>; unfinished: boolean };
type PackedFrame = { layout: number; cells: Record<string, number[]>; unfinished: boolean };

/** A control or a piece of text. pages/kit/panels.py lists the kinds. */
type Item = Json & { type: string };
type Control = { node: HTMLElement; update(item: Item): void };

/** What controls act on: a live session, or the reel in an exported file. */
interface Driver {
  scene: Scene;
  tool: Item | null;
  interruptions: number;
  /** An edit awaits its picture. */
  busy: boolean;
  /** A gesture is one undo step, and axes hold still during it. */
  begin(): void;
  end(): void;
  set(path: string, value: unknown, then?: string): void;
  command(name: string, args?: Json): unknown;
  /** Moves that share a `gesture` are one undo step. */
  slide(slider: Item, value: number, gesture?: object): void;
  /** Have this slider's neighbouring pictures computed. */
  watch(slider: Item, playing?: boolean): void;
  isReady(slider: Item, value: number): boolean;
  pick(tool: Item): void;
}

type Trace = Json & { x: (number | null)[]; y: (number | null)[] };
type PlotlyAxis = {
  _offset: number;
  _length: number;
  type: string;
  c2p(value: number): number;
  p2c(pixels: number): number;
};
/** A press, until it lifts. Places are pixels from the corner of the axes. */
type Drag = { move(place: number[]): void; end?(cancelled?: boolean): void; mayScroll?(): boolean };
type Handle = { layer: Json; index: number };
