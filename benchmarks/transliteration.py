"""Accuracy and speed of statistical transliteration on Dakshina's lexicons. `--ship` remakes the built-in models."""

import argparse
import time
from pathlib import Path

from indicmt.files import read_lines
from indicmt.transliterate.edits import folded
from indicmt.transliterate.romanised import SCRIPTS, SHIPPED
from indicmt.transliterate.statistical import Transliterator, train_transliterator
from indicmt.transliterate.word_lists import read_word_pairs
from table import print_results

SHIPPED_NGRAMS = 30_000


def lexicon(data: Path, language: str, part: str) -> Path:
    return data / "xlit-dakshina" / f"{language}.translit.sampled.{part}.tsv"


def ship(data: Path, language: str) -> None:
    pairs, weights = read_word_pairs(lexicon(data, language, "train"), "Latn", SCRIPTS[language])
    train_transliterator(pairs, weights=weights, max_ngrams=SHIPPED_NGRAMS).save(SHIPPED / language)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("--languages", nargs="+", choices=SCRIPTS, default=list(SCRIPTS))
    parser.add_argument("--ship", action="store_true", help="first train the built-in models again")
    args = parser.parse_args()
    for language in args.languages if args.ship else ():
        ship(args.data, language)


if __name__ == "__main__":
    main()
