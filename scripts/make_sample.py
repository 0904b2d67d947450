"""Cut the bundled sample from spaCy's en_core_web_lg 3.8.0.

    pip install wordfreq vaderSentiment
    python scripts/make_sample.py en_core_web_lg     # the model's name, or its folder

Each new sample adds 11 MB to git history for good, so run this only if it must change.
"""

import re
import sys
from pathlib import Path

import numpy as np
import spacy
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
from wordfreq import iter_wordlist, word_frequency

import bias_ml_dh_utils as utils
from bias_ml_dh_utils.embeddings.sample import PATH, STEP

FREQUENT = 20_000


def main(model: str) -> None:
    source = utils.load_embedding(spacy.load(model))
    ranks = {word: rank for rank, word in enumerate(iter_wordlist("en"))}
    frequent = [word for word in ranks if re.fullmatch("[a-z]+", word) and word in source]
    tests = utils.builtin_tests().values()
    published = {word.lower() for test in tests for words in test.values() for word in words}
    lines = Path(__file__).with_name("sample_words.txt").read_text("utf-8").splitlines()
    topical = {word for line in lines if not line.startswith("#") for word in line.split()}
    rated = {word for word in SentimentIntensityAnalyzer().lexicon if re.fullmatch("[a-z]+", word)}

    wanted = {*frequent[:FREQUENT], *published, *topical, *rated}
    print("Not in the source:", *sorted(w for w in published | topical if w not in source))
    # wordfreq estimates a hyphenated word from its parts, far too high, so it is marked down.
    frequency = {w: word_frequency(w, "en") / (100 if "-" in w else 1) for w in wanted}
    words = sorted((w for w in wanted if w in source), key=lambda w: (-frequency[w], w))

    matrix = source[words]
    high, low = np.divmod(np.rint(matrix / STEP).astype(np.int16), 256)
    exact_rows = [row for row, word in enumerate(words) if word in published]
    np.savez_compressed(
        PATH,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        high=high.astype(np.int8),
        low=low.astype(np.uint8),
        exact_rows=exact_rows,
        exact=matrix[exact_rows],
    )
    print(f"{len(words):,} words, {PATH.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(sys.argv[1])
