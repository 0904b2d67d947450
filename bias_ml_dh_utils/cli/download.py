"""`bias-ml-dh download`."""

from argparse import Namespace
from typing import Any

from ..arguments import require_choice
from ..datasets.catalogue import catalogue
from ..datasets.download import download_dataset


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("download", help="fetch data sets, or list them")
    parser.add_argument("names", nargs="*", help="what to fetch; with none, list the catalogue")
    parser.add_argument("--to", metavar="FOLDER", help="fill a folder to use as BIAS_ML_DH_MIRROR")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    if options.to and not options.names:
        raise ValueError(f"Name what to put there: download glove.6B.50d --to {options.to}")
    for name in options.names:  # a typo in the last name should not wait for the first download
        require_choice("data set", name, catalogue())
    for name in options.names:
        print(download_dataset(name, to=options.to))
    if not options.names:
        for name, dataset in catalogue().items():
            size = "size not recorded" if dataset.megabytes is None else f"{dataset.megabytes:,} MB"
            facts = f"{size}, {dataset.language}, licence: {dataset.licence}"
            print(f"{name}  ({facts})")
            print(f"    {dataset.description}\n    {dataset.citation}")
