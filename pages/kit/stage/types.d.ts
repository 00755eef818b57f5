// The stage's own types, and what it uses of plotly's. protocol.d.ts has what passes between it and Python.

declare const ASSETS: { web: string; plotly: string; files: string[] };

type Send = (name: string, value: Message & { sent: number }) => void;
type Delivery = { data: Uint8Array; setStateValue: Send };
/** `interrupted` stands in for the reply to a piece that an outage cut off. */
type Received = Reply & { piece?: Uint8Array; interrupted?: boolean };
/** The reply that opens a lesson. */
type Opening = Reply & Required<Pick<Reply, "page" | "setup" | "scene" | "frame" | "token" | "link">>;
type ArgsOf<Name> = Name extends keyof CommandArgs ? CommandArgs[Name] : OtherArgs;

type Rows = number[][];
type Data = { names: string[]; classes: string[] | null; rows: Rows; origin: string; bulk: string | null };
type Scene = { data: Data; example: string; [field: string]: unknown };
type Slide = { lesson: string; caption: string; scene: Scene };
type KeptSlide = Slide & { id: string };

/** A long message on its way, in bytes. */
type Transfer = { way: "sending" | "receiving" | "waiting"; done: number; size: number; cancel(): void };

/** A picture. Each part is JSON text, so an unchanged one is known without parsing it. */
type Frame = { layout: string; cells: Record<string, string[]>; unfinished: boolean };
type Control<Kind = Item> = { node: HTMLElement; update(item: Kind): void };

/** What controls act on: a live session, or the reel in an exported file. */
interface Driver {
  scene: Scene;
  interruptions: number;
  /** An edit awaits its picture. */
  busy: boolean;
  /** A gesture is one undo step, and axes hold still during it. */
  begin(): void;
  end(): void;
  set(path: string, value: unknown, then?: string): void;
  command(name: string, args?: OtherArgs): unknown;
  /** Moves that share a `gesture` are one undo step. */
  slide(slider: Slider, value: number, gesture?: object): void;
  /** Have this slider's neighbouring pictures computed. */
  watch(slider: Slider, playing?: boolean): void;
  isReady(slider: Slider, value: number): boolean;
  pick(tool: ToolButton): void;
}

/** A press, until it lifts. Places are pixels from the corner of the axes. */
type Drag = { move(place: number[]): void; end?(cancelled?: boolean): void; mayScroll?(): boolean };
type Handle = { layer: Handles; index: number };

type AxisLayout = { title: { text: string }; range: number[]; type?: string };
type PlotlyAxis = { _offset: number; _length: number; c2p(value: number): number; p2c(pixels: number): number };
type PlotlyTrace = Trace & { uid: string };
type PlotlyGraph = HTMLDivElement & {
  data: PlotlyTrace[];
  layout: { font: object };
  _fullLayout: { xaxis: PlotlyAxis; yaxis: PlotlyAxis; scene?: { _scene?: { getCamera(): object } } };
};
declare const Plotly: {
  react(graph: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  toImage(figure: object, options: object): Promise<string>;
  purge(graph: HTMLElement): void;
};
