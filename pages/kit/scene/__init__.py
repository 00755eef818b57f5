"""A scene is all that the user chose. Nothing fitted is stored in it."""

from .base import Scene, point_count, validation_share
from .dataset import ROLES, TEST, TRAINING, VALIDATION, Dataset, Need
from .fields import Marks, choice, marks, number, several, switch
from .window import Window

__all__ = [
    "ROLES",
    "TEST",
    "TRAINING",
    "VALIDATION",
    "Dataset",
    "Marks",
    "Need",
    "Scene",
    "Window",
    "choice",
    "marks",
    "number",
    "point_count",
    "several",
    "switch",
    "validation_share",
]
