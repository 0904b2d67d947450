"""Turn metadata into the columns of a regression."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..corpora.document import loosely
from ..heavy import pd

UNITS_FOR_A_BEND, MOST_BENDS = 10, 6
MOST_CATEGORIES = 100


def is_numeric(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)


def covariates_of(columns: Sequence[pd.Series], used: np.ndarray, units: np.ndarray) -> np.ndarray:
    """A row for each document: a bent line for each number, and a level for each category."""
    parts = [np.zeros((len(used), 0))]
    for column in columns:
        if is_numeric(column):
            parts.append(bent_line(column.to_numpy(float, na_value=0), used, units))
        else:
            parts.append(levels(column, used))
    return np.hstack(parts)


def bent_line(values: np.ndarray, used: np.ndarray, units: np.ndarray) -> np.ndarray:
    """A linear spline, with as many units between each two of its bends."""
    values = (values - values[used].mean()) / (values[used].std() or 1)
    typical = pd.Series(values[used]).groupby(units[used]).mean()
    bends = min(len(typical) // UNITS_FOR_A_BEND, MOST_BENDS)
    knots = np.quantile(typical, np.linspace(0, 1, bends + 2)[1:-1])
    return np.column_stack([values, np.maximum(values[:, None] - knots, 0)])


def levels(column: pd.Series, used: np.ndarray) -> np.ndarray:
    codes, names = column.where(used).map(loosely, na_action="ignore").factorize()
    if len(names) > MOST_CATEGORIES:
        raise ValueError(
            f"{column.name!r} has {len(names):,} different values, and adjust_for takes up to "
            f"{MOST_CATEGORIES}. To compare within each of them, pass unit={column.name!r}."
        )
    return (codes[:, None] == np.arange(1, len(names))).astype(float)
