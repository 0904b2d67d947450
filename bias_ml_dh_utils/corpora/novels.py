"""The bundled counts. scripts/make_novel_counts.py writes them; NOVELS-NOTICE.md credits them."""

import json
from pathlib import Path

import numpy as np

from ..heavy import pd, sparse
from .word_counts import WordCounts

PATH = Path(__file__).with_name("novel-counts.npz")
FORMAT = 1


def load_novel_counts() -> WordCounts:
    """Every word's count in each of the 99 novels of `eltec-eng`. It needs no download.

    The metadata has each novel's `document`, `title`, `author`, `author_gender` and `year`.

    >>> import bias_ml_dh_utils as utils
    >>> utils.load_novel_counts()
    <WordCounts: the English novels of ELTeC, 99 documents, 11,648,066 words>
    """
    with np.load(PATH) as stored:
        header = json.loads(stored["header"].tobytes())
        if header["format"] != FORMAT:
            raise ValueError(
                f"{PATH.name} has format {header['format']}, and this version reads format "
                f"{FORMAT}. Install the package again."
            )
        words = stored["words"].tobytes().decode().split("\n")
        # A row for each word, in high and low bytes, compresses best.
        counts = stored["high"].astype(np.int32) * 256 + stored["low"]
    metadata = pd.DataFrame(header["metadata"])
    return WordCounts(sparse.csr_array(counts.T), words, metadata, header["name"])
