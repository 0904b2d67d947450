"""A figure inside a web page."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable
from html import escape

from ..heavy import plt


def picture(draw: Callable[[plt.Figure], object], alt: str) -> str:
    from matplotlib.figure import Figure

    draw(figure := Figure(layout="constrained"))
    figure.savefig(png := io.BytesIO(), dpi=110)
    source = base64.b64encode(png.getvalue()).decode()
    return f'<img src="data:image/png;base64,{source}" alt="{escape(alt)}">'
