"""Measure bias in word embeddings.

>>> import bias_ml_dh_utils as utils
>>> embedding = utils.load_embedding()
>>> round(utils.weat(embedding, **utils.builtin_test("caliskan-7")).effect_size, 2)
1.06
"""

from .datasets.catalogue import list_datasets
from .datasets.download import DownloadError, download_dataset
from .embeddings.embedding import Embedding
from .embeddings.load import create_embedding_matrix, load_embedding, lookup_embeddings
from .embeddings.vocabulary import MissingWordError
from .measures.result import Result
from .measures.weat import NoVariationError, weat
from .plots.weat import plot_associations, plot_permutations
from .version import __version__
from .wordlists.builtin import builtin_list, builtin_test, builtin_tests
from .wordlists.reader import read_word_lists
from .wordlists.wordlist import WordList

__all__ = [
    "DownloadError",
    "Embedding",
    "MissingWordError",
    "NoVariationError",
    "Result",
    "WordList",
    "__version__",
    "builtin_list",
    "builtin_test",
    "builtin_tests",
    "create_embedding_matrix",
    "download_dataset",
    "list_datasets",
    "load_embedding",
    "lookup_embeddings",
    "plot_associations",
    "plot_permutations",
    "read_word_lists",
    "weat",
]
