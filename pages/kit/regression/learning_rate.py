"""The learning rate in every lesson that descends: its slider and a safe value."""

from math import ceil, floor, log10

from .. import panels
from ..formulas import num
from ..picture import Item
from ..scene import Scene
from ..words import say


def alpha_slider(scene: Scene, path: str, limit: float) -> Item:
    """Its range follows the data's stability limit, which it marks."""
    top = 10 ** (ceil(2 * log10(limit) + 0.6) / 2)
    mark = (limit, say("descent.limit", limit=num(limit, 3)))
    return panels.slider(scene, path, colour="alpha", within=(top / 3200, top), limit=mark)


def safe_alpha(alpha: float, limit: float) -> float:
    """`alpha` if it suits data with this limit, or else 1 or 3 times a power of ten that does."""
    if limit / 30 <= alpha <= 0.95 * limit:
        return alpha
    power = floor(log10(limit / 2))
    return float(f"{3 if 3 * 10.0**power <= limit / 2 else 1}e{power}")


def step_count(steps: int) -> str:
    return f"{steps:,}" if steps < 1e10 else num(float(steps), 2)
