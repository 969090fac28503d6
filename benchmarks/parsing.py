"""A parser's accuracy on a treebank, from its word forms alone, and its speed on one core."""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from indicmt.syntax.elision import without_nulls
from indicmt.syntax.parser import ENGLISH, Parser
from indicmt.syntax.readers import read_treebank
from indicmt.syntax.treebank import Column, Forest
from table import print_results


def universal(labels: Column) -> np.ndarray:
    return np.array([name.partition(":")[0] for name in labels.names])[labels.ids]


def measure(parser: Parser, path: Path, uncapitalised: bool) -> dict[str, object]:
    sentences = [without_nulls(sentence) for sentence in read_treebank(path)]
    if uncapitalised:
        sentences = [
            replace(s, forms=[s.forms[0].lower(), *s.forms[1:]]) if s.upos[0] != "PROPN" and s.forms[0] != "I" else s
            for s in sentences
        ]
    gold, seconds = Forest.of(sentences), []
    for _ in range(5):
        began = time.process_time()
        parsed = parser.parse(Forest.bare(gold.forms, gold.heads.lengths))
        seconds.append(time.process_time() - began)
    attached = parsed.heads.words == gold.heads.words
    return {
        "treebank": path.name,
        "tags %": round(100 * np.mean(np.array(parsed.xpos.strings()) == np.array(gold.xpos.strings())), 2),
        "UAS": round(100 * np.mean(attached), 2),
        "LAS": round(100 * np.mean(attached & (universal(parsed.labels) == universal(gold.labels))), 2),
        "sentences/s": round(len(sentences) / np.median(seconds)),
        "words/s": round(len(attached) / np.median(seconds)),
    }


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebanks", type=Path, nargs="+")
    options.add_argument("--model", type=Path, default=ENGLISH, help="a parser's folder; the shipped one by default")
    options.add_argument("--uncapitalised", action="store_true", help="lower-case first words, but for names and 'I'")
    args = options.parse_args()

    began = time.process_time()
    parser = Parser.load(args.model)
    seconds = time.process_time() - began
    megabytes = sum(path.stat().st_size for path in args.model.iterdir()) / 1e6
    model = {"MB": round(megabytes, 1), "load s": round(seconds, 2)}
    print_results([measure(parser, path, args.uncapitalised) | model for path in args.treebanks])


if __name__ == "__main__":
    main()
