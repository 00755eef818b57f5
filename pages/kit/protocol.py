"""All that passes between Python and the stage, typed once. `make types` writes protocol.d.ts from this file.

What arrives is a Struct, checked by `read`. What leaves is a TypedDict, checked by mypy.
A string in `Annotated` is the type as JavaScript knows it.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict, TypeVar, final

import msgspec
from msgspec import Meta, Struct

from .. import Array
from .words import Refusal, Text

T = TypeVar("T")
Values = dict[str, Any]
Html = Text | str
Count = Annotated[int, Meta(ge=0)]
Series = Annotated[Array, "(number | null)[]"]  # NaN is sent as null
# A lesson checks its own scene, and names what is wrong with it. docs/formats.md has the fields.
PlainScene = Annotated[Values, "Scene"]


# Requests


class Place(Struct):
    """In a lesson's tour. A guess is a choice's number or a click's x and y; an empty one just asks for the answer."""

    index: Count
    guess: list[Annotated[float, Meta(ge=-1e100, le=1e100)]] | None = None


class StepArgs(TypedDict):
    place: Place
    scene: NotRequired[PlainScene]  # as it was left, in place of the step's own


class UploadLabel(TypedDict):
    id: str
    name: str


class TableFile(TypedDict):
    name: str
    content: Annotated[bytes, "Blob"]  # from a parcel, or as base64


class ColumnChoice(TypedDict, total=False):
    features: Sequence[int | None] | None
    target: int | None
    positive: str | None
    scope: Any  # the sheet, and the way round, that the columns were chosen in


class TableArgs(TypedDict):
    files: list[TableFile]
    upload: NotRequired[UploadLabel | None]
    answers: NotRequired[dict[str, str]]
    choice: NotRequired[ColumnChoice | None]
    pick: NotRequired[tuple[str, str] | None]  # a click that changes the choice
    start: NotRequired[int | None]  # a line to show in the grid
    offered: NotRequired[bool]  # it was loaded in another lesson


class SceneArgs(TypedDict):
    scene: PlainScene
    lesson: NotRequired[str]  # to try it on


class ShareArgs(TypedDict):
    address: str  # the whole link but for the token at its end
    controls: list[tuple[str, str]]  # the name and label of each that can be hidden
    form: NotRequired[dict[str, list[str]]]


class OtherArgs(TypedDict, total=False):
    fresh: bool  # points from another seed
    path: str  # the slider that an exported page plays
    theme: str
    value: float  # typed into a box
    x: float  # where a drag is, and where it began
    y: float
    from_x: float
    from_y: float


ARGS: dict[str, Any] = {
    "set": Values,
    "share": ShareArgs,
    "step": StepArgs,
    **dict.fromkeys(("upload", "describe"), TableArgs),
    **dict.fromkeys(("restore", "carry", "try_on"), SceneArgs),
}


class Command(Struct):
    name: str
    args: Values = {}

    def __post_init__(self) -> None:
        self.args |= msgspec.convert(self.args, ARGS.get(self.name, OtherArgs))


class Ahead(Struct):
    """Frames that are wanted along one slider, nearest first."""

    path: str
    values: list[int | float]
    seconds: float
    points: bool = False  # each stop has points of its own


class Request(Struct, kw_only=True):
    lang: str | None = None
    notation: str | None = None
    goto: str | None = None  # another page, for the host to open
    setup: bool = False
    scene: PlainScene | None = None
    token: str | None = None  # of a link, in place of a scene; with neither, the lesson's default
    undrawn: dict[str, Annotated[Any, "Blob"]] = {}  # packed rows, by key
    command: Command | None = None
    ahead: Ahead | None = None
    only_ahead: bool = False
    idle: bool = False  # no edit waits for it, so long work may go on for longer
    place: Place | None = None  # with no scene, the step's own is drawn
    upload: UploadLabel | None = None  # for the menu of examples


class Piece(Struct):
    id: str
    at: Count
    size: Count  # of the whole parcel
    piece: bytes


class More(Struct):
    id: str
    at: Count


class Message(Request, kw_only=True):
    """A short request; or pieces of a long one, its JSON first and then each blob that it names as {"parcel": id}."""

    seq: int = 0
    parcels: list[Piece] = []
    more: More | None = None  # asks for the next piece of a long reply
    room: Count = 0  # the most bytes to reply with, if there is a limit


def read(raw: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise malformed() from error


def malformed() -> Refusal:
    return Refusal("stage.malformed")


class Named(TypedDict, total=False):
    part: str  # by which a guided step shows it, or a term of a formula lights it up


# The parts of a panel


@final
class TextItem(Named):
    type: Literal["text"]
    kind: str
    html: Text


class FieldControl(Named):
    path: str
    label: Text
    then: NotRequired[str]  # a command that runs after the field is set


@final
class Slider(FieldControl):
    type: Literal["slider", "player"]
    control: str
    colour: str
    stops: Sequence[float]
    limit: tuple[float, Text] | None
    beside: Html
    value: float
    locked: bool
    counts: NotRequired[bool]  # a player's keys move by one, not by a stop


@final
class NumberBox(FieldControl):
    type: Literal["typed"]
    value: float | None
    command: NotRequired[str]
    optional: NotRequired[bool]  # emptied, it sends its command with no value


@final
class Options(FieldControl):
    type: Literal["options", "menu"]
    options: Sequence[tuple[Any, Html] | tuple[Any, Html, str]]  # a value, its name, and any action in its place
    many: NotRequired[bool]
    value: NotRequired[str]


@final
class Toggle(FieldControl):
    type: Literal["toggle"]


@final
class ToolButton(FieldControl):
    type: Literal["tool"]
    name: str
    row: Sequence[float]


@final
class Button(Named):
    type: Literal["button"]
    command: str
    args: Values
    label: Text
    enabled: bool


@final
class Row(Named):
    type: Literal["row"]
    items: Sequence["Item"]


@final
class Computed(Named):
    type: Literal["computed"]
    path: str
    column: tuple[int, Series] | None


class GuideChoice(TypedDict):
    label: Text
    mark: Literal["", "right", "wrong", "other"]  # none until the guess is made


@final
class Guide(Named):
    type: Literal["guide"]
    caption: Text
    choices: Sequence[GuideChoice]
    click: str  # the plot that takes the guess
    point: str
    toolbar: bool
    plots: int  # side by side, or 0 for the whole playground


Item = Guide | TextItem | Slider | NumberBox | Options | Toggle | ToolButton | Button | Row | Computed


# The parts of a plot: its axes, its caption, then its layers


class PlotAxes(TypedDict):
    xaxis: Annotated[Values, "AxisLayout"]
    yaxis: Annotated[Values, "AxisLayout"]
    equal: bool


class Caption(TypedDict):
    title: Text
    legend: Text
    summary: Text


class Pen(TypedDict, total=False):
    """In plotly's terms, with colours by their names in the style sheet."""

    line: Values
    marker: Annotated[Values, "{ size: number }"]
    opacity: float
    fill: str
    fillcolor: str
    text: Sequence[Html]
    textfont: Values
    textposition: str


class Look(Pen, Named):
    mode: str
    name: Html


class Samples(TypedDict):
    """A function of a plot's two coordinates, on a grid."""

    window: Sequence[float]
    across: Sequence[float]  # the grid's lines, as shares of the window
    up: Sequence[float]
    counts: Sequence[int]  # of `unit`, row by row from the bottom
    unit: float


class Reading(TypedDict):
    """What the tip says anywhere in a plot."""

    name: Html
    samples: Samples
    shades: NotRequired[Sequence[float]]  # what a field's shades stand for, where `samples` are too coarse


@final
class Trace(Look):
    x: Series
    y: Series
    arrow: NotRequired[bool]  # each stroke ends in a head
    heights: NotRequired[Sequence[str]]  # to write on each stroke
    reading: NotRequired[Reading]
    silent: NotRequired[bool]  # its places are not values, so the tip ignores it


class Style(TypedDict):
    where: Sequence[tuple[int, float]]
    look: Look


@final
class Handles(Named):
    handles: str
    columns: Sequence[int]
    styles: Sequence[Style]
    jump: bool
    select: str


@final
class DragTarget(Named):
    command: str
    x: Annotated[Series, "number[]"]
    y: Annotated[Series, "number[]"]


@final
class Field(Named):
    field: str  # a byte for each sample, in base64
    columns: int
    window: Sequence[float]
    colours: Sequence[str]
    strength: float
    cells: bool
    scale: Html  # for the legend
    reading: NotRequired[Reading]


@final
class Preview(Named):
    preview: str  # the plot to draw on
    x: Annotated[Series, "number[]"]
    heights: Sequence[Samples]  # over each x, by where the pointer is


Layer = Trace | Handles | DragTarget | Field | Preview


# The parts of a view in 3-D: its frame, its caption, then its layers


class SolidAxis(TypedDict):
    title: Html
    range: Sequence[float]
    ticks: Sequence[tuple[float, str]]


class SolidFrame(TypedDict):
    axes: Sequence[SolidAxis]
    turn: float
    tilt: float
    overhead: float
    rim: float


@final
class Raised(Look):
    x: Series
    y: Series
    z: Series
    arrow: NotRequired[bool]


@final
class Relief(Named):
    heights: Annotated[Array, "(number | null)[][]"]
    colours: Sequence[str]  # below the level, and above it
    level: float | None
    graded: bool  # the colour deepens away from the level, or from the floor
    opacity: float
    mesh: int
    name: Html


SolidLayer = Raised | Relief


# Replies


class Layout(TypedDict):
    rows: list[list[str]]
    order: list[str]
    plots: dict[str, str]
    widths: Sequence[float]
    heights: Sequence[float]


class PackedFrame(TypedDict):
    """A picture, as places in the reply's `parts`."""

    layout: int
    cells: dict[str, list[int]]
    unfinished: bool


class Stop(TypedDict):
    value: float
    frame: PackedFrame
    scene: NotRequired[PlainScene]


class GuideStep(TypedDict):
    question: bool
    challenge: bool


class TableRules(TypedDict):
    title: str
    columns: Sequence[str]
    least: int
    most: int


class Setup(TypedDict):
    """The parts of a page that do not change with the scene."""

    html: str
    title: str
    lang: str
    notation: str
    words: Mapping[str, str]
    guide: Sequence[GuideStep]
    tables: Mapping[str, TableRules]
    limits: Mapping[Literal["table", "file", "slides"], int]  # bytes of a table, and bytes and slides of a deck
    versions: Sequence[int]  # that a scene file may have; the last is the one to write
    lessons: Sequence[str]


class Drawer(TypedDict):
    name: str
    html: str
    open: NotRequired[bool]
    choice: NotRequired[ColumnChoice]


class Reply(TypedDict, total=False):
    frame: PackedFrame  # unless it is a refusal, or only frames ahead were asked for
    ahead: list[Stop]
    parts: list[str]  # the JSON of each layout, item and part of a plot
    link: str | None
    scene: PlainScene  # if it is not the request's
    undrawn: dict[str, str]  # packed rows that the browser has not got
    refusal: Html
    needs_undrawn: list[str]  # the request will succeed if it brings these
    notice: Html
    drawer: Drawer
    download: Mapping[Literal["name", "text"], str]
    upload: UploadLabel | None
    setup: Setup
    token: str | None
    place: Place | None
    seconds: float
    # From the host.
    seq: int
    page: str
    held: list[int]  # bytes of each parcel, until all are whole
    waiting: bool  # for its turn, so it is to be sent again
    too_large: int  # the limit that it is over
    long: "LongReply"  # a piece of it follows a newline
    lost: bool  # the long reply was dropped


class LongReply(TypedDict):
    id: str
    size: int


class ExportedPage(TypedDict):
    scene: PlainScene
    slider: Slider
    frames: list[tuple[float, PackedFrame]]
    parts: list[str]
    words: Mapping[str, str]
