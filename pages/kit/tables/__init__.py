"""The one file reader: `read_table` turns uploads into a table, `choose` turns that into X and y."""

from pages.kit.scene import Need
from pages.kit.tables.defaults import completed
from pages.kit.tables.model import NO_CLASS, Choice, Column, Question, Selection, Table
from pages.kit.tables.reading import read_table
from pages.kit.tables.selection import choose

__all__ = [
    "NO_CLASS",
    "Choice",
    "Column",
    "Need",
    "Question",
    "Selection",
    "Table",
    "choose",
    "completed",
    "read_table",
]
