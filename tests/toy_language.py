"""A corpus that can be learnt perfectly: subject-verb-object English, and made-up Hindi with the verb last."""

import random
from itertools import product

import indicmt
from commands import contents

NOUNS = {"cat": "कम", "dog": "खल", "bird": "गन", "cow": "घट", "fish": "चप", "goat": "छर", "horse": "जब"}
ADJECTIVES = {"red": "टिम", "big": "ठिल", "old": "डिन", "thin": "ढिप"}
VERBS = {"sees": "पोम", "likes": "फोल", "finds": "बोन", "hears": "भोट"}
QUICK = {"tune.max_rounds": 2, "tune.kbest": 10}
QUICK_FLAGS = [f"--set={key}={value}" for key, value in QUICK.items()]
PHRASE_FLAGS = ["--system=phrase", *QUICK_FLAGS]


def toy_pairs(start, end):
    """A slice of all the sentence pairs, which are distinct and in a fixed random order."""
    things = [
        (f"{adjective} {noun}", f"{ADJECTIVES[adjective]} {NOUNS[noun]}")
        for adjective, noun in product(ADJECTIVES, NOUNS)
    ]
    pairs = [
        (f"The {subject[0]} {verb} the {thing[0]}.", f"{subject[1]} ने {thing[1]} को {VERBS[verb]}।")
        for subject, verb, thing in product(things, VERBS, things)
    ]
    random.Random(1).shuffle(pairs)
    return pairs[start:end]


def write_set(prefix, pairs):
    prefix.parent.mkdir(parents=True, exist_ok=True)
    for side, language in enumerate(("en", "hi")):
        prefix.with_suffix(f".{language}").write_bytes("".join(f"{pair[side]}\n" for pair in pairs).encode())
    return prefix


def write_corpus(folder, **sets):
    """A corpus folder, with the given sets in place of the usual ones."""
    usual = {"train": toy_pairs(0, 200), "tune": toy_pairs(1000, 1020), "test": toy_pairs(1020, 1040)}
    for stem, pairs in (usual | sets).items():
        write_set(folder / stem, pairs)
    return folder


def build_toy(corpus=None, settings=None, system="phrase", **arguments):
    return indicmt.build("en-hi", corpus, system=system, settings=QUICK | (settings or {}), **arguments)


def model_files(result):
    """The bytes of a built model's arrays, vocabularies, casing and weights."""
    (data,) = result.model.glob("data-*")
    return contents(data)
