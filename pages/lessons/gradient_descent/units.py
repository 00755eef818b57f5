"""Descent on x as it is or on its z-scores, and the way from the one to the other."""

import numpy as np

from ... import core
from ...kit.lesson import Args
from ...kit.regression.bowls import bowl_of
from ...kit.scene import Dataset
from ...kit.scene.fields import converted
from .scene import DescentScene

UNSCALED = core.Scaling.identity(1)


def as_descent_sees(scene: DescentScene) -> tuple[core.Scaling, Dataset]:
    return scene.data.once(z_scored) if scene.scaled else (UNSCALED, scene.data)


def z_scored(data: Dataset) -> tuple[core.Scaling, Dataset]:
    scaler = core.scale_features(data.X)
    return scaler, Dataset(data.names, np.column_stack([scaler.apply(data.X), data.y, np.zeros(data.m)]))


def convert(scene: DescentScene, _args: Args) -> DescentScene:
    """After the scaling switch has changed: the same starting line, and each α at the same share of its limit."""
    if not scene.data.m:
        return scene
    scaler, scaled = scene.data.once(z_scored)
    gain = scaled.once(bowl_of).alpha_limit / scene.data.once(bowl_of).alpha_limit
    gain, to_new = (gain, scaler.to_scaled) if scene.scaled else (1 / gain, scaler.to_raw)
    runs = [(converted(alpha, gain), tuple(to_new(start).tolist())) for alpha, start in scene.pinned_runs]
    return scene.with_pinned(runs).with_values(
        {"alpha": converted(scene.alpha, gain), "start": to_new(scene.start).tolist()}
    )
