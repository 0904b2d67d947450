"""The lessons' own figures, kept here so that their cells stay short."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from ..corpora.concordance import Passage, word_spans
from ..measures.result import WeatResult
from ..plots.axes import label_dots
from ..plots.style import BLUE, GREY, ORANGE, SERIES, canvas, literal
from .output import say


def panels(n: int, width: float, height: float, **options: bool) -> list[plt.Axes]:
    size = width, height
    axes = plt.subplots(1, n, figsize=size, layout="constrained", squeeze=False, **options)[1]  # type: ignore[call-overload]
    return [canvas(ax) for ax in axes[0]]


def toy_arrows(toy: Mapping[str, np.ndarray]) -> None:
    (ax,) = panels(1, 4.8, 3.8)
    for word, (x, y) in toy.items():
        ax.arrow(0, 0, x, y, width=0.09, length_includes_head=True, color=BLUE)
        ax.text(x + 0.2, y + 0.2, literal(word))
    ax.margins(0.12)
    ax.set(aspect="equal", title="Toy vectors (invented counts)")
    ax.set(xlabel='times near "read"', ylabel='times near "drive"')
    plt.show()


def agreement(vectors: Mapping[str, ArrayLike]) -> None:
    """The first word's numbers against each other word's, with a dot for each dimension."""
    (word, own), *others = vectors.items()
    for ax, (other, numbers) in zip(
        panels(len(others), 7.5, 3.5, sharey=True, sharex=True), others
    ):
        ax.scatter(own, numbers, s=10, alpha=0.6, color=BLUE)
        ax.set(xlabel=literal(f"the number for {word}"), ylabel=literal(f"the number for {other}"))
        ax.set(xlim=(-1.6, 1.6), ylim=(-1.6, 1.6), title=literal(f"{word} and {other}"))
    plt.show()


def toy_analogy() -> None:
    points = {"man": (1, 1), "king": (2, 4), "woman": (4, 1), "queen": (5.5, 4.4)}
    (ax,) = panels(1, 5.5, 3.6)
    for word, (x, y) in points.items():
        ax.plot(x, y, "o", color=BLUE)
        ax.text(x + 0.15, y - 0.1, word)
    for x, y in points["man"], points["woman"]:
        ax.arrow(x, y, 0.96, 2.88, width=0.025, length_includes_head=True, color=GREY)
    ax.plot(5, 4, "X", color=ORANGE, markersize=10)
    ax.text(5.15, 3.6, "king − man + woman", color=ORANGE)
    ax.set(xlim=(0, 8), ylim=(0, 5.2), title="A toy analogy (invented positions)")
    plt.show()


def toy_projection() -> None:
    (ax,) = panels(1, 5.5, 3.4)
    for x, y, colour, label in (
        (3, 4, BLUE, "w"),
        (3, 0, "#666666", "shadow"),
        (0, 4, ORANGE, "the rest"),
    ):
        ax.arrow(0, 0, x, y, width=0.05, length_includes_head=True, color=colour)
        ax.text(x + 0.15, y + 0.15, label, color=colour)
    ax.plot([0, 3, 3], [4, 4, 0], ":", color=GREY)
    ax.set(xlim=(-2, 5), ylim=(-0.5, 4.8), aspect="equal", title="A toy projection")
    ax.set_xlabel("← he      gender direction g      she →")
    plt.show()


def dot_rows(rows: Mapping[str, Sequence[float]], label: str) -> None:
    """A row of dots for each list of numbers, with a bar at its mean."""
    ax = canvas(None, height=1.1 + 0.55 * len(rows))
    for height, values in enumerate(rows.values()):
        ax.plot(values, [height] * len(values), "o", color=SERIES[height % 2][0], alpha=0.6)
        ax.vlines(np.mean(values), height - 0.3, height + 0.3, color="black")
    ax.set_yticks(range(len(rows)), list(map(literal, rows)))
    ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=literal(f"{label} (bar: the mean)"))
    plt.show()


def histogram(values: ArrayLike, label: str, marked: tuple[float, float], meaning: str) -> None:
    """Grey bars, and coloured ones between the two `marked` values."""
    ax, (low, high), numbers = canvas(None, height=3), marked, np.array(values)
    width = (high - low) / max(round(20 * (high - low) / np.ptp(numbers)), 1)
    steps, heights = np.unique(np.floor((numbers - low) / width), return_counts=True)
    left = low + steps * width
    inside = (left > low - width / 2) & (left < high - width / 2)
    ax.bar(left[~inside], heights[~inside], width, align="edge", color=GREY, edgecolor="white")
    ax.bar(left[inside], heights[inside], width, align="edge", color=BLUE, edgecolor="white")
    ax.set(xlabel=label, ylabel="how often")
    ax.set_title(f"Blue: {meaning}", loc="left")
    plt.show()


def scatter(
    x: ArrayLike,
    y: ArrayLike,
    xlabel: str,
    ylabel: str,
    words: Sequence[str] = (),
    named: Sequence[str] = (),
) -> None:
    """A dot for each of the `words`, and a label on those that are `named`."""
    ax = canvas(None, height=4.2)
    ax.scatter(x, y, s=25 if words else 8, alpha=0.6, color=BLUE)
    dots = np.column_stack([x, y])[[words.index(word) for word in named]]
    ax.scatter(dots[:, 0], dots[:, 1], s=25, color=ORANGE)
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.margins(0.08)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    if named:
        label_dots(ax, list(map(literal, named)), dots)
    plt.show()


def heat_maps(
    tables: Mapping[str, np.ndarray], words: Sequence[str], rows: list[str], columns: list[str]
) -> None:
    """The same corner of each table. `words` are those of its rows, and of its columns."""
    corner = np.ix_([words.index(word) for word in rows], [words.index(word) for word in columns])
    for ax, (title, table) in zip(panels(len(tables), 9.6, 2.5), tables.items()):
        plt.colorbar(ax.imshow(np.asarray(table)[corner], cmap="Blues", aspect="auto"), ax=ax)
        ax.set_xticks(range(len(columns)), columns)
        ax.set_yticks(range(len(rows)), rows)
        ax.set_title(title)
    plt.show()


def curves(
    lines: Mapping[str, Mapping[float, float | None]],
    xlabel: str,
    ylabel: str,
    at: float | None = None,
) -> None:
    """A line for each dictionary from x to y. None leaves a gap, and `at` marks one x."""
    ax = canvas(None, height=3.2)
    for (name, line), (colour, marker), style in zip(lines.items(), SERIES, ["-", "--", ":"] * 9):
        # Later lines have hollow and larger marks, so that equal lines do not hide each other.
        marks: dict[str, Any] = {} if style == "-" else {"fillstyle": "none", "markersize": 10}
        x, few = sorted(line), len(line) < 10
        y = np.array([line[each] for each in x], float)
        ax.plot(
            x, y, style, color=colour, marker=marker if few else "", label=literal(name), **marks
        )
        if few and all(isinstance(each, int) for each in x):
            ax.set_xticks(x)
    if at is not None:
        ax.axvline(at, color=GREY, linewidth=0.8)
    if len(lines) > 1:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    plt.show()


def clouds(vectors: Mapping[str, np.ndarray], sides: np.ndarray) -> None:
    """Each set of vectors flattened by PCA, and coloured afterwards by side."""
    from sklearn.decomposition import PCA

    for ax, (name, rows) in zip(panels(len(vectors), 9, 4), vectors.items()):
        flat = PCA(2, svd_solver="full").fit_transform(rows)
        ax.scatter(
            flat[sides == 1, 0], flat[sides == 1, 1], s=9, color=ORANGE, label="was toward she"
        )
        ax.scatter(
            flat[sides == 0, 0],
            flat[sides == 0, 1],
            s=12,
            color=BLUE,
            marker="^",
            label="was toward he",
        )
        ax.set(title=name, xticks=[], yticks=[])
    plt.figlegend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    plt.show()


def by_template(tests: Mapping[str, Mapping[str, float]]) -> None:
    """A panel for each test, with its effect size under each template."""
    axes, templates = panels(len(tests), 9.5, 3.4, sharey=True), list(next(iter(tests.values())))
    for ax, (title, sizes) in zip(axes, tests.items()):
        ax.plot([sizes[each] for each in templates], list(map(literal, templates)), "o", color=BLUE)
        ax.axvline(0, color=GREY, linewidth=0.8)
        ax.grid(axis="y", alpha=0.3)
        ax.set(title=title, xlim=(-2, 2), xlabel="effect size d")
    axes[0].invert_yaxis()
    plt.show()


def numbered(passages: Sequence[Passage]) -> None:
    """Print passages to be coded, with the word in question in capitals."""
    for number, (each, (start, end)) in enumerate(zip(passages, word_spans(passages)), 1):
        marked = f"{each.match[:start]}>>{each.match[start:end].upper()}<<{each.match[end:]}"
        text = f"{number:2}. ({each.year}) {each.left} {marked} {each.right}"
        say(f"{text}\n")


def stories(labels: Sequence[str], texts: Sequence[str]) -> None:
    """Print generated texts to be read."""
    for number, (label, text) in enumerate(zip(labels, texts), 1):
        line = f"{number:2}. ({label}) {' '.join(text.split())}..."
        say(f"{line}\n")


def against_census(shares: Mapping[str, float], census: Mapping[str, float]) -> None:
    ax = canvas(None, height=5)
    dots = np.array([(census[job], 100 * share) for job, share in shares.items()])
    ax.plot([0, 100], [0, 100], color=GREY, linewidth=0.8)
    ax.scatter(dots[:, 0], dots[:, 1], s=25, color=BLUE)
    ax.set(xlim=(-12, 118), ylim=(-8, 118), xticks=range(0, 101, 20), yticks=range(0, 101, 20))
    ax.set_xlabel("women among the workers, 2015 (per cent; the line mirrors the census)")
    ax.set_ylabel('stories with "she" (per cent)')
    label_dots(ax, list(map(literal, shares)), dots)
    plt.show()


def glossed(result: WeatResult, meanings: Mapping[str, str], names: Sequence[str]) -> None:
    """A test's targets, ranked, each with its meaning."""
    ranked = sorted((s, word) for own in result.scores.values() for word, s in own.items())
    labels = {word: literal(f"{word} ({meanings[word]})") for _, word in ranked}
    ax, heights = canvas(None, height=5.6), {word: row for row, word in enumerate(labels)}
    for own, name, (colour, marker) in zip(result.scores.values(), names, SERIES):
        ax.plot([*own.values()], [heights[word] for word in own], marker, color=colour, label=name)
    ax.set_yticks(range(len(labels)), labels.values())
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.grid(axis="y", alpha=0.3)
    ax.set_xlabel("← nearer to women      association      nearer to men →")
    ax.legend(loc="lower right")
    plt.show()
