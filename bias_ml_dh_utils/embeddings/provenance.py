"""Where an embedding came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True, repr=False)
class Texts:
    """What it takes to load a corpus again: its documents' names, the options, and any merges."""

    documents: tuple[str, ...]
    options: str
    merged: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Provenance:
    """All that is known about an embedding besides its words and vectors. Saving keeps it.

    `name` is for sentences and figures, `source` for citing, and `language` is a code such as "en".
    `counts` says how often each word occurred in training. `ranked` says that the rows are in order
    of frequency, which an audit assumes where it has no counts. `training` describes the method, if
    this package trained it. `left_out` gives the reasons why certain words are absent.
    `texts` records the corpus for a report, and is the one field that is not saved.
    """

    name: str = "unnamed vectors"
    source: str = ""
    language: str = ""
    counts: np.ndarray | None = field(default=None, repr=False)
    ranked: bool = True
    training: str = ""
    left_out: Mapping[str, str] = field(default_factory=dict, repr=False)
    texts: Texts | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.counts is not None:
            counts = np.array(self.counts)
            counts.flags.writeable = False
            object.__setattr__(self, "counts", counts)

    def stored(self) -> dict[str, Any]:
        """The fields for JSON. Each format stores the counts in its own way."""
        return {key: value for key, value in vars(self).items() if key not in ("counts", "texts")}


def describe_vectors(provenance: Provenance) -> str:
    return provenance.name + (f" ({provenance.training})" if provenance.training else "")
