"""The lessons, and the kit that they share. Both import `core` from here, since it has two names."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING or __name__ == "pages":  # in a clone, and under Streamlit
    import core
else:  # thetalab.pages
    from .. import core

Array = NDArray[np.float64]

__all__ = ["Array", "core"]
