"""Skip lesson 8 where its extra is not installed."""

from importlib.util import find_spec

import pytest


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if find_spec("sentence_transformers") is None:
        skip = pytest.mark.skip(reason='lesson 8 needs a model: pip install ".[sentences]"')
        for item in items:
            runs_it = item.path.suffix == ".ipynb" or "untouched" in item.name
            if runs_it and "08_sentence_models" in item.nodeid:
                item.add_marker(skip)
