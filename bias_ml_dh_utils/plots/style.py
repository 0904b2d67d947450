"""The look that all figures share."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, PINK, GREY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#8C8C8C"


def literal(text: str) -> str:
    """Users' text for a label: matplotlib would read $x$ as a formula."""
    return text.replace("$", r"\$")


def canvas(ax: Axes | None, height: float = 3.6) -> Axes:
    """The given axes, or those of a new figure, without the box around them."""
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(7.5, height), layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    return ax
