"""Make printed text wrap once, and between words."""

import sys
import textwrap

# JupyterLab breaks a long line at any letter, even inside a number.
STYLE = "<style>.jp-OutputArea .jp-RenderedText pre { word-break: normal }</style>"


def wrap_output() -> None:
    """Tell JupyterLab to break the notebook's printed lines at spaces."""
    if "IPython" in sys.modules:
        from IPython.display import display

        display({"text/html": STYLE}, raw=True)


def say(text: str) -> None:
    """Print sentences. The page wraps them, except in Colab, which would scroll sideways."""
    if "google.colab" in sys.modules:
        lines = (textwrap.fill(line, 80, subsequent_indent="  ") for line in text.split("\n"))
        text = "\n".join(lines)
    print(text)
