"""The one file reader: `read_table` turns uploads into a table, `choose` turns that into X and y."""

from .defaults import completed
from .model import NO_CLASS, Choice, Column, Question, Selection, Table
from .reading import read_table
from .selection import choose

__all__ = [
    "NO_CLASS",
    "Choice",
    "Column",
    "Question",
    "Selection",
    "Table",
    "choose",
    "completed",
    "read_table",
]
