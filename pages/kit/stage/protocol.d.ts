// Written from protocol.py by `make types`. Do not edit.

interface UploadLabel {
  id: string;
  name: string;
}

interface TableFile {
  name: string;
  content: Blob;
}

interface ColumnChoice {
  features?: Array<number | null> | null;
  target?: number | null;
  positive?: string | null;
  scope?: unknown;
}

interface TableArgs {
  files: Array<TableFile>;
  upload?: UploadLabel | null;
  answers?: Record<string, string>;
  choice?: ColumnChoice | null;
  pick?: [string, string] | null;
  start?: number | null;
  offered?: boolean;
}

interface SceneArgs {
  scene: Scene;
  lesson?: string;
}

interface ShareArgs {
  address: string;
  controls: Array<[string, string]>;
  form?: Record<string, Array<string>>;
}

interface OtherArgs {
  index?: number;
  fresh?: boolean;
  path?: string;
  theme?: string;
  value?: number;
  x?: number;
  y?: number;
  from_x?: number;
  from_y?: number;
}

interface Command {
  name: string;
  args?: Record<string, unknown>;
}

interface Ahead {
  path: string;
  values: Array<number>;
  seconds: number;
  points?: boolean;
}

interface StageRequest {
  lang?: string | null;
  notation?: string | null;
  goto?: string | null;
  setup?: boolean;
  scene?: Scene | null;
  token?: string | null;
  undrawn?: Record<string, Blob>;
  command?: Command | null;
  ahead?: Ahead | null;
  only_ahead?: boolean;
  idle?: boolean;
  step?: number | null;
  upload?: UploadLabel | null;
}

interface Piece {
  id: string;
  at: number;
  size: number;
  piece: string;
}

interface More {
  id: string;
  at: number;
}

interface Message {
  lang?: string | null;
  notation?: string | null;
  goto?: string | null;
  setup?: boolean;
  scene?: Scene | null;
  token?: string | null;
  undrawn?: Record<string, Blob>;
  command?: Command | null;
  ahead?: Ahead | null;
  only_ahead?: boolean;
  idle?: boolean;
  step?: number | null;
  upload?: UploadLabel | null;
  seq?: number;
  parcels?: Array<Piece>;
  more?: More | null;
  room?: number;
}

interface TextItem {
  type: "text";
  kind: string;
  html: string;
}

interface FieldControl {
  path: string;
  label: string;
  then?: string;
}

interface Slider {
  path: string;
  label: string;
  then?: string;
  type: "slider" | "player";
  control: string;
  colour: string;
  stops: Array<number>;
  limit: [number, string] | null;
  beside: string;
  value: number;
  locked: boolean;
  counts?: boolean;
}

interface NumberBox {
  path: string;
  label: string;
  then?: string;
  type: "typed";
  value: number;
  command?: string;
}

interface Options {
  path: string;
  label: string;
  then?: string;
  type: "options" | "menu";
  options: Array<[unknown, string] | [unknown, string, string]>;
  many?: boolean;
  value?: string;
}

interface Toggle {
  path: string;
  label: string;
  then?: string;
  type: "toggle";
}

interface ToolButton {
  path: string;
  label: string;
  then?: string;
  type: "tool";
  name: string;
  row: Array<number>;
}

interface Button {
  type: "button";
  command: string;
  args: Record<string, unknown>;
  label: string;
  enabled: boolean;
}

interface Row {
  type: "row";
  items: Array<Item>;
}

interface Computed {
  type: "computed";
  path: string;
  column: [number, (number | null)[]] | null;
}

interface PlotAxes {
  xaxis: AxisLayout;
  yaxis: AxisLayout;
  equal: boolean;
}

interface Caption {
  title: string;
  legend: string;
  summary: string;
}

interface Pen {
  line?: Record<string, unknown>;
  marker?: { size: number };
  opacity?: number;
  fill?: string;
  fillcolor?: string;
  text?: Array<string>;
  textfont?: Record<string, unknown>;
  textposition?: string;
}

interface Look {
  line?: Record<string, unknown>;
  marker?: { size: number };
  opacity?: number;
  fill?: string;
  fillcolor?: string;
  text?: Array<string>;
  textfont?: Record<string, unknown>;
  textposition?: string;
  mode: string;
  name: string;
}

interface Trace {
  line?: Record<string, unknown>;
  marker?: { size: number };
  opacity?: number;
  fill?: string;
  fillcolor?: string;
  text?: Array<string>;
  textfont?: Record<string, unknown>;
  textposition?: string;
  mode: string;
  name: string;
  x: (number | null)[];
  y: (number | null)[];
}

interface Style {
  where: Array<[number, number]>;
  look: Look;
}

interface Handles {
  handles: string;
  columns: Array<number>;
  styles: Array<Style>;
  jump: boolean;
  select: string;
}

interface DragTarget {
  command: string;
  x: number[];
  y: number[];
}

interface Field {
  field: string;
  columns: number;
  window: Array<number>;
  colours: Array<string>;
  strength: number;
  cells: boolean;
}

interface Layout {
  rows: Array<Array<string>>;
  order: Array<string>;
  plots: Record<string, string>;
  widths: Array<number>;
  heights: Array<number>;
}

interface PackedFrame {
  layout: number;
  cells: Record<string, Array<number>>;
  unfinished: boolean;
}

interface Stop {
  value: number;
  frame: PackedFrame;
  scene?: Scene;
}

interface GuideStep {
  caption: string;
  challenge: boolean;
}

interface TableRules {
  title: string;
  columns: Array<string>;
  least: number;
  most: number;
}

interface Setup {
  html: string;
  title: string;
  lang: string;
  notation: string;
  words: Record<string, string>;
  guide: Array<GuideStep>;
  tables: Record<string, TableRules>;
  limits: Record<"table" | "file" | "slides", number>;
  versions: Array<number>;
  lessons: Array<string>;
}

interface Drawer {
  name: string;
  html: string;
  open?: boolean;
  choice?: ColumnChoice;
}

interface Reply {
  frame?: PackedFrame;
  ahead?: Array<Stop>;
  parts?: Array<string>;
  link?: string | null;
  scene?: Scene;
  undrawn?: Record<string, string>;
  refusal?: string;
  needs_undrawn?: Array<string>;
  notice?: string;
  drawer?: Drawer;
  download?: Record<"name" | "text", string>;
  upload?: UploadLabel | null;
  setup?: Setup;
  token?: string | null;
  seconds?: number;
  seq?: number;
  page?: string;
  held?: Array<number>;
  waiting?: boolean;
  too_large?: number;
  long?: LongReply;
  lost?: boolean;
}

interface LongReply {
  id: string;
  size: number;
}

interface ExportedPage {
  scene: Scene;
  slider: Slider;
  frames: Array<[number, PackedFrame]>;
  parts: Array<string>;
  words: Record<string, string>;
}

type Item = TextItem | Slider | NumberBox | Options | Toggle | ToolButton | Button | Row | Computed;

type Layer = Trace | Handles | DragTarget | Field;

interface CommandArgs {
  set: Record<string, unknown>;
  share: ShareArgs;
  upload: TableArgs;
  describe: TableArgs;
  restore: SceneArgs;
  carry: SceneArgs;
  try_on: SceneArgs;
}
