"""What a run of gradient descent leaves behind."""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from .checks import Array
from .linear import hypothesis
from .scaling import Scaling

Status = Literal["converged", "running", "diverged"]


@dataclass(frozen=True, eq=False)
class Descent:
    history: Array
    """(steps + 1, n + 1) in the data's own units; row 0 is the start. A diverged run may be shorter."""
    costs: Array
    status: Status
    alpha_limit: float
    """For the features that descent saw: the scaled ones, if they were scaled."""
    overshoots: bool
    """Whether the steps cross the valley back and forth."""
    converged_at: int | None
    scaling: Scaling | None = None
    scaled_history: Array | None = None

    @property
    def theta(self) -> Array:
        return self.history[-1]

    def predict(self, X: ArrayLike) -> Array:
        """X is in the data's own units, scaled or not."""
        if self.scaling is None or self.scaled_history is None:
            return hypothesis(X, self.theta)
        return hypothesis(self.scaling.apply(X), self.scaled_history[-1])
