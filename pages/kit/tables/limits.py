"""How much the reader takes."""

from ..scene.codec import LARGEST_TABLE
from ..scene.dataset import MOST_ROWS
from ..scene.fields import LARGEST
from ..words import Refusal

MEGABYTE = 2**20
MAX_BYTES = LARGEST_TABLE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = MOST_ROWS  # what is read must fit in a scene
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2  # as many as the largest text file can fill
MAX_LEVELS = 50
MAX_VALUE = LARGEST
MARGIN_ROWS = 300  # titles and footers are looked for this far from either end


def check_shape(rows: int, columns: int, spare_rows: int = 0) -> None:
    """`spare_rows` allows for titles and footers that are not yet told from the data."""
    if rows > MAX_ROWS + spare_rows:
        raise Refusal("tables.too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise Refusal("tables.too_many_columns", limit=MAX_COLUMNS)
    check_cells(rows * columns)


def check_sheet(rows: int, columns: int) -> None:
    """A sheet may yet turn out to lie sideways."""
    is_sideways = rows <= MAX_COLUMNS and columns <= MAX_ROWS + 1
    check_shape(*((columns, rows) if is_sideways else (rows, columns)), spare_rows=MARGIN_ROWS)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise Refusal("tables.too_many_cells", limit=MAX_CELLS)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise Refusal("tables.unpacks_too_large", limit=MAX_UNPACKED_BYTES // MEGABYTE)
