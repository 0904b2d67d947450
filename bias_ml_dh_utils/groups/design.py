"""What is compared with what: a regression with a row for each unit, such as an author."""

from __future__ import annotations

import numpy as np

from ..heavy import sparse


class Design:
    """The effect of `x` on a unit's score, with the columns of `covariates` held equal.

    All arguments have an entry for each document. A cell is a unit's text on one of the `sides`,
    which are 0 and 1, or -1 to leave the document out. A unit with one cell gives a row with its
    score. One with two is compared within itself: its row has side 0's score minus side 1's.

    Without `x`, nothing is compared. Each cell is a row, and the effect is the mean score.
    """

    def __init__(
        self,
        units: np.ndarray,
        sides: np.ndarray,
        lengths: np.ndarray,
        x: np.ndarray | None = None,
        covariates: np.ndarray | None = None,
    ) -> None:
        self.given = units, sides, lengths
        documents = np.flatnonzero(sides >= 0)
        pairs = np.column_stack([units, sides])[documents]
        distinct, cells = np.unique(pairs, axis=0, return_inverse=True)
        self.unit, self.side = distinct.T
        self.cell = np.full(len(sides), -1)
        self.cell[documents] = cells
        self.members = sparse.csr_array(
            (np.ones(len(cells), np.float32), (cells, documents)), (len(distinct), len(sides))
        )
        is_second = np.append(False, np.diff(self.unit) == 0) & (x is not None)
        self.first = np.flatnonzero(~is_second)  # each row's cell. A second one comes next
        self.paired = np.append(is_second, False)[self.first + 1]
        if x is None:
            self.x, self.others = np.ones(len(distinct)), np.zeros((len(distinct), 0))
            self.basis = self.others
            return
        columns = np.column_stack(
            [x, np.ones(len(x)), *([] if covariates is None else [covariates])]
        )
        rows = self.by_row(self.cell_means(columns))
        rows[abs(rows) < 1e-9] = 0  # what is equal within a unit must not leave rounding errors
        self.raw_x, self.others = rows[:, 0], rows[:, 1:]
        directions, sizes, _ = np.linalg.svd(self.others, full_matrices=False)
        self.basis = directions[:, sizes > 1e-8]
        self.x = self.residuals(self.raw_x)

    def without_x(self) -> Design:
        return Design(*self.given)

    def cell_means(self, columns: np.ndarray) -> np.ndarray:
        """A long document counts for more in its cell."""
        lengths = self.given[2][:, None].astype(float)
        return self.members @ (columns * lengths) / (self.members @ lengths)

    def by_row(self, values: np.ndarray) -> np.ndarray:
        rows = values[self.first]
        rows[self.paired] -= values[self.first[self.paired] + 1]
        return rows

    def row_weights(self, weights: np.ndarray) -> np.ndarray:
        """A difference is as uncertain as its two sides together."""
        rows, other = weights[self.first], weights[self.first[self.paired] + 1]
        own = rows[self.paired]
        rows[self.paired] = own * other / np.maximum(own + other, 1e-12)
        return rows

    def rows_with(self, counts: np.ndarray) -> np.ndarray:
        """Which rows have a word, given its count in each cell. A pair needs it on both sides."""
        return self.row_weights((counts > 0).astype(float)) > 0

    def residuals(self, values: np.ndarray) -> np.ndarray:
        """What the covariates do not explain. The last axis has the rows."""
        return values - values @ self.basis @ self.basis.T

    def deviations(self, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """From each cell's `values` to each row's weighted residuals.

        They are scaled so that their plain regression on x gives the weighted one of the values.
        The covariates are taken out before the weights come in: otherwise a group with less text
        would show less of an effect of date, and so seem to differ.
        """
        weights = self.row_weights(weights)[:, None]
        columns = np.column_stack([self.x, self.by_row(values)])
        weighted = (self.others * weights).T
        fit = np.linalg.pinv(weighted @ self.others, hermitian=True, rcond=1e-10) @ (
            weighted @ columns
        )
        left = weights * (columns - self.others @ fit)
        scale = self.x @ left[:, 0] / (self.x @ self.x)
        return left[:, 1:] / scale if scale > 1e-8 else np.zeros_like(left[:, 1:])
