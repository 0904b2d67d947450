"""`bias-ml-dh weat`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ..embeddings.load import load_embedding
from ..measures.permutation import ALTERNATIVES
from ..measures.weat import weat
from ..wordlists.builtin import builtin_test


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("weat", help="run a Word Embedding Association Test")
    add_test_options(parser)
    parser.add_argument("--csv", action="store_true", help="print a table instead of a sentence")
    parser.set_defaults(run=run_weat)


def add_test_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("lists", nargs="?", help="a built-in test, such as caliskan-7")
    for role, meaning in zip("XYAB", ["target", "target", "attribute", "attribute"]):
        add(f"-{role}", nargs="+", metavar="WORD", help=f"{meaning} words")
    add("-e", "--embedding", default="sample", help="a catalogue name or a file (default: sample)")
    add("--limit", type=int, help="read only the first words of the embedding")
    add("--member", help="the file to read, in a zip with several")
    add("--encoding", default="utf-8", help="the encoding of the embedding's words")
    add("--alternative", choices=ALTERNATIVES, default="greater")
    add("--missing", choices=["raise", "drop"], default="raise")
    add("--seed", type=int, default=0)


def weat_arguments(options: Namespace) -> dict[str, Any]:
    """The arguments of `weat`, from the command line."""
    lists: dict[str, list[str]] = dict(builtin_test(options.lists)) if options.lists else {}
    for role in "XYAB":
        if typed := getattr(options, role):
            lists[role] = [w.strip() for text in typed for w in text.split(",") if w.strip()]
    if absent := [f"-{role}" for role in "XYAB" if role not in lists]:
        raise ValueError(f"Give words for {', '.join(absent)}, or name a test such as caliskan-7.")
    embedding = load_embedding(
        options.embedding, limit=options.limit, member=options.member, encoding=options.encoding
    )
    settings = {name: getattr(options, name) for name in ("alternative", "missing", "seed")}
    return {"embedding": embedding, **lists, **settings}


def run_weat(options: Namespace) -> None:
    result = weat(**weat_arguments(options))
    if options.csv:
        print(result.to_frame().to_csv(index=False, lineterminator="\n"), end="")
    else:
        print(f"{result}\nTest statistic: {result.statistic:.5f}")
