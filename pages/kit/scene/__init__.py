"""A scene is all that the user chose. Nothing fitted is stored in it."""

from .base import Scene, point_count, validation_share
from .dataset import (
    ANY_FEATURES,
    HELD_OUT,
    ONE_FEATURE,
    ROLE_NAMES,
    ROLES,
    TEST,
    TRAINING,
    TWO_FEATURES,
    VALIDATION,
    Dataset,
    DataShape,
)
from .fields import Marks, choice, marks, number, several, switch
from .window import Window

__all__ = [
    "ANY_FEATURES",
    "HELD_OUT",
    "ONE_FEATURE",
    "ROLES",
    "ROLE_NAMES",
    "TEST",
    "TRAINING",
    "TWO_FEATURES",
    "VALIDATION",
    "DataShape",
    "Dataset",
    "Marks",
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
