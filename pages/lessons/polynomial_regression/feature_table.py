"""The terms of a curve as the features that they are, before and after scaling."""

from collections.abc import Sequence

import numpy as np

from ... import Array, core
from ...kit.formulas import grid, num, sub, tinted
from ...kit.scene import Dataset
from ...kit.words import Text, say
from .curve_formula import TERM_NAMES, power_names
from .curves import HIGHEST_DEGREE

Ranges = list[tuple[str, str, str]]


def powers_table(data: Dataset, degree: int) -> Text:
    return _table(power_names("x", degree), data.once(_power_ranges)[:degree])


def terms_table(data: Dataset, terms: tuple[str, ...]) -> Text:
    return _table([TERM_NAMES[term] for term in terms], data.once(_term_ranges, terms) if terms else [])


def _table(names: Sequence[str], ranges: Ranges) -> Text:
    rows = [(f"x{sub(j)} = {name}", *cells) for j, (name, cells) in enumerate(zip(names, ranges, strict=True), 1)]
    head = [say(f"polynomial_regression.{key}") for key in ("feature", "raw_range", "spread", "scaled_range")]
    return grid([[tinted("theta", name), *cells] for name, *cells in rows], head)


def _power_ranges(data: Dataset) -> Ranges:
    x = data.X[:, 0]
    reach = np.abs(x).max() or 1.0  # taken out first, since x¹⁵ can overflow
    with np.errstate(over="ignore"):
        units = reach ** np.arange(1.0, HIGHEST_DEGREE + 1)
    return _ranges(np.vander(x / reach, HIGHEST_DEGREE + 1, increasing=True)[:, 1:], units.tolist())


def _term_ranges(data: Dataset, terms: tuple[str, ...]) -> Ranges:
    return _ranges(core.polynomial.terms_of(data.X[:, 0], terms), [1.0] * len(terms))


def _ranges(X: Array, units: Sequence[float]) -> Ranges:
    scaling = core.scale_features(X)
    ends = np.array([X.min(axis=0), X.max(axis=0)])
    spreads = np.where(np.isin(range(len(units)), scaling.constant), 0, scaling.s)
    columns = zip(*ends.tolist(), spreads.tolist(), *scaling.apply(ends).tolist(), units, strict=True)
    return [
        (f"{num(low * unit, 3)} … {num(high * unit, 3)}", num(s * unit, 3), f"{num(z_low, 2)} … {num(z_high, 2)}")
        for low, high, s, z_low, z_high, unit in columns
    ]
