"""Sharing rows out between training, validation and test."""

import numpy as np

from ... import Array
from .dataset import TEST, TRAINING, VALIDATION, Dataset

MOST_SHARE = 0.9
_STEP = 0.05


def share_of(data: Dataset, role: int) -> float:
    return data.counts[role] / max(sum(data.counts), 1)


def reachable_shares(data: Dataset) -> list[float]:
    """About every twentieth, or every row where there are fewer."""
    total = max(sum(data.counts), 1)
    shares = np.unique((np.arange(0, MOST_SHARE + _STEP / 2, _STEP) * total).round()) / total
    return [_short(share) for share in shares[shares <= MOST_SHARE].tolist()]


def shown_share(data: Dataset, role: int) -> float:
    return _short(share_of(data, role))


def _short(share: float) -> float:
    return float(f"{share:.3g}")


def with_share(data: Dataset, role: int, share: float) -> Dataset:
    """Move as few rows as possible between training and `role`. Training keeps a row of each class."""
    return data.with_roles(_shared_out(data, data.roles, role, share))


def _shared_out(data: Dataset, roles: Array, role: int, share: float) -> Array:
    roles = roles.copy()
    ranks = np.random.default_rng(1).permutation(len(roles))
    order = np.lexsort((-ranks if role == TEST else ranks, roles != role))
    order = order[np.isin(roles[order], (TRAINING, role))]
    roles[order] = TRAINING
    groups = data.column(-2)[order] if data.classes else np.zeros(len(order))
    last_of_each = len(order) - 1 - np.unique(groups[::-1], return_index=True)[1]
    roles[np.delete(order, last_of_each)[: round(share * len(roles))]] = role
    return roles


def split_like(data: Dataset, before: Dataset) -> Dataset:
    """Other columns of the same table, split as `before` was: row for row where that can be, or else in its shares."""
    if before.file_split and not before.is_resplit:
        return data
    roles = before.roles if data.size == before.size else np.zeros(data.size)
    for role in VALIDATION, TEST:
        roles = _shared_out(data, roles, role, share_of(before, role))
    return data.with_roles(roles)
