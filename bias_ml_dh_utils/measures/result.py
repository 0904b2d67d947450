"""What every measure returns."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arguments import quoted
from ..display import as_cell, format_count, format_p, html_table
from ..version import __version__
from ..wordlists.wordlist import WordList
from .permutation import PValue
from .selection import Selection, title

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Result:
    """A measurement, with all that is needed to report it and to repeat it.

    `effect_size` and the `p_` fields are None for a measure that defines none. `p_method` is
    "exact", "bounded" (p lies within `p_bounds`, and `p_value` is the upper end) or "sampled".
    `lists`, `dropped` and `scores` are keyed by the lists' roles, such as "X".
    """

    measure: str
    finding: str
    statistic: float
    effect_size: float | None
    p_value: float | None
    p_method: str | None
    p_bounds: tuple[float, float] | None
    splits: int | None
    scores: dict[str, dict[str, float]]
    lists: dict[str, WordList]
    dropped: dict[str, list[str]]
    options: dict[str, Any]
    embedding: str
    training: str
    vector_bytes: bytes
    version: str = __version__

    @property
    def fingerprint(self) -> str:
        """A hash of the vectors used, to tell whether someone else has the same ones."""
        return hashlib.sha256(self.vector_bytes).hexdigest()[:12]

    @property
    def alternative(self) -> str | None:
        return self.options.get("alternative")

    def describe_p(self) -> str:
        """The p-value, and how it was got."""
        if self.p_value is None or self.p_bounds is None or self.splits is None:
            return "not defined for this measure"
        splits = format_count(self.splits)
        how = f"exact, over all {splits} splits"
        if self.p_method == "bounded":
            low, high = self.p_bounds
            how = f"bounded between {low:.4g} and {high:.4g}, over all {splits} splits"
        elif self.p_method == "sampled":
            how = f"sampled, from {splits} random splits with seed {self.options['seed']}"
        sides = {"greater": "one-sided", "less": "one-sided for the reverse"}
        return f"{format_p(self.p_value)} ({sides.get(str(self.alternative), 'two-sided')}; {how})"

    def describe_dropped(self) -> str:
        return "; ".join(
            f"{', '.join(words)} from {self.lists[role].name}"
            for role, words in self.dropped.items()
        )

    def notes(self) -> list[str]:
        """What a reader should know before trusting the numbers."""
        notes = [f"Dropped as missing: {self.describe_dropped()}."] if self.dropped else []
        targets = {word.lower() for role in self.scores for word in self.lists[role]}
        attributes = (w for role, ws in self.lists.items() if role not in self.scores for w in ws)
        if both := [word for word in attributes if word.lower() in targets]:
            notes.append(
                f"Both target and attribute, and so scored against itself: {quoted(both)}."
            )
        if (self.effect_size or 0) * {"greater": 1, "less": -1}.get(str(self.alternative), 0) < 0:
            notes.append("The lean is the reverse of the one that p tests for.")
        return notes

    def __repr__(self) -> str:
        numbers = f"{self.measure} = {self.statistic:.3f}"
        if self.effect_size is not None:
            numbers = f"effect size d = {self.effect_size:.2f}"
        if self.p_value is not None:
            numbers += f", p = {self.describe_p()}"
        return " ".join([f"In {self.embedding}, {self.finding}: {numbers}.", *self.notes()])

    def _repr_html_(self) -> str:
        rows = [(self.measure, f"In {self.embedding}, {self.finding}.")]
        rows += [("Statistic", f"{self.statistic:.4f}")]
        if self.effect_size is not None:
            rows += [("Effect size d", f"{self.effect_size:.2f}")]
        if self.p_value is not None:
            rows += [("p-value", self.describe_p())]
        rows += [(title(role, words), ", ".join(words)) for role, words in self.lists.items()]
        rows += [("Note", note) for note in self.notes()]
        return html_table(rows)

    def to_frame(self) -> "pd.DataFrame":
        """One row with the numbers, the lists and the settings."""
        import pandas as pd

        return pd.DataFrame([self.to_record()])

    def to_record(self) -> dict[str, Any]:
        """The row of `to_frame`, as a dictionary. Text in it is safe to open in a spreadsheet."""
        fields = ["measure", "embedding", "statistic", "effect_size", "p_value", "p_method"]
        record = {field: getattr(self, field) for field in fields} | self.options
        record |= {role: ", ".join(words) for role, words in self.lists.items()}
        record |= {"dropped": self.describe_dropped(), "fingerprint": self.fingerprint}
        record |= {"version": self.version}
        return {str(as_cell(key)): as_cell(value) for key, value in record.items()}

    def scores_frame(self) -> "pd.DataFrame":
        """One row for each scored word."""
        import pandas as pd

        rows = [
            (as_cell(word), as_cell(self.lists[role].name), score)
            for role, scores in self.scores.items()
            for word, score in scores.items()
        ]
        return pd.DataFrame(rows, columns=["word", "list", "score"])


def make_result(
    measure: str,
    finding: str,
    chosen: Selection,
    statistic: float,
    scores: dict[str, np.ndarray],
    effect_size: float | None = None,
    p: PValue | None = None,
    **options: Any,
) -> Result:
    return Result(
        measure=measure,
        finding=finding,
        statistic=float(statistic),
        effect_size=effect_size,
        p_value=p.value if p else None,
        p_method=p.method if p else None,
        p_bounds=(p.low, p.value) if p else None,
        splits=p.splits if p else None,
        scores={role: dict(zip(chosen.lists[role], s.tolist())) for role, s in scores.items()},
        lists=chosen.lists,
        dropped=chosen.dropped,
        options=options,
        embedding=chosen.embedding.name,
        training=chosen.embedding.training,
        vector_bytes=chosen.matrix.astype("<f4", copy=False).tobytes(),
    )
