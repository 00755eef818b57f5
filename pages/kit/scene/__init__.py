"""A scene is all that the user chose. Nothing fitted is stored in it."""

from .base import Scene
from .dataset import Dataset, Need
from .fields import Marks, choice, marks, number, several, switch
from .window import Window

__all__ = ["Dataset", "Marks", "Need", "Scene", "Window", "choice", "marks", "number", "several", "switch"]
