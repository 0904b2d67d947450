"""A list of words that knows what it stands for."""

from collections.abc import Iterable

from ..arguments import require_words


class WordList(list[str]):
    """A plain list, with a name for results and figures to show, and a source to cite.

    >>> pets = WordList(["cat", "dog"], name="pets")
    >>> pets, pets.name
    (['cat', 'dog'], 'pets')
    """

    def __init__(self, words: Iterable[str] = (), name: str = "", source: str = "") -> None:
        super().__init__(require_words(name or "The list", words))
        self.name = name
        self.source = source
