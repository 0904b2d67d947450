"""The data sets that can be fetched by name."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..heavy import pd


@dataclass(frozen=True)
class Source:
    """One place that has a data set, and what its copy must look like."""

    url: str
    bytes: int | None = None
    hash: str | None = None


@dataclass(frozen=True)
class Dataset:
    """An entry of catalogue.toml, where the fields are explained."""

    description: str
    language: str
    licence: str
    citation: str
    file: str
    sources: tuple[Source, ...]
    rows: int | None = None
    dim: int | None = None
    hash: str | None = None
    kind: str = "vectors"
    parts: str | None = None
    title: str = ""

    def part_hashes(self) -> dict[str, str]:
        lines = Path(__file__).parent.joinpath(str(self.parts)).read_text("utf-8").split()[1:]
        return dict(line.split(",") for line in lines)

    @property
    def megabytes(self) -> int | None:
        """The size of the download from the first source, if it is known."""
        size = self.sources[0].bytes
        return None if size is None else round(size / 1e6)


@cache
def catalogue() -> dict[str, Dataset]:
    entries = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text("utf-8"))
    return {
        name: Dataset(**entry | {"sources": tuple(Source(**each) for each in entry["sources"])})
        for name, entry in entries.items()
    }


def names_of(kind: str) -> list[str]:
    return [name for name, dataset in catalogue().items() if dataset.kind == kind]


def list_datasets() -> "pd.DataFrame":
    """List what `download_dataset` can fetch, with size, language, licence and citation.

    >>> import bias_ml_dh_utils as utils
    >>> int(utils.list_datasets().loc["glove.6B.50d", "download_mb"])
    69
    """

    table = pd.DataFrame(map(vars, catalogue().values()), pd.Index(catalogue(), name="name"))
    table["download_mb"] = pd.array([each.megabytes for each in catalogue().values()], "Int64")
    return table[["kind", "description", "download_mb", "language", "licence", "citation"]]
