"""Give a visitor a table of numbers, and see the picture that they see."""

import numpy as np

from pages.kit.scene import Dataset


def picture_of(visitor):
    return visitor.lesson.draw(visitor.lesson.parse(visitor.scene, {}))


def load(visitor, X, y, names=None):
    names = names or [f"c{j}" for j in range(np.shape(X)[1] + 1)]
    data = Dataset.of(X, y, names, origin="upload")
    visitor.command("carry", scene={"data": data.dump()})
