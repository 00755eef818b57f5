"""Setting a straight line by hand: dragging it, and the stops of its sliders."""

from ...kit.lesson import Args
from ...kit.scene import Window
from ...kit.scene.fields import rounded


def dragged(intercept: float, slope: float, window: Window, drag: Args) -> tuple[float, float]:
    """The middle third of the line in view shifts it; the outer thirds turn it about the middle."""
    left, right = window.left, window.right
    if slope:
        enters, leaves = sorted((edge - intercept) / slope for edge in (window.bottom, window.top))
        left, right = max(left, enters), min(right, leaves)
    middle, third = (left + right) / 2, (right - left) / 3
    x, y = drag["x"], drag["y"]
    if abs(drag["from_x"] - middle) <= third / 2 or third <= 0:
        shift = y - drag["from_y"] - slope * (x - drag["from_x"])
        return rounded(intercept + shift, window.height), slope
    # The hand stays on its own side of the pivot, or the line would snap through the vertical.
    arm = max(x - middle, third / 4) if drag["from_x"] > middle else min(x - middle, -third / 4)
    pivot = intercept + slope * middle
    turned = rounded((y - pivot) / arm, window.height / window.width)
    return rounded(pivot - turned * middle, window.height), turned
