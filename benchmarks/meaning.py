"""Count the numbers, units and names of English lines that a Bhojpuri or Hindi translation keeps.

    python benchmarks/meaning.py SOURCE TRANSLATION REFERENCE [--show]

It shares no code or word list with the constraints that it checks. Its lists miss some good translations, so the
reference is counted too. Names are known by their consonants, so one that the reference translates is left out.
"""

import argparse
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from pathlib import Path

from table import print_results

NUMERALS = {
    "two": "2|दू|दु|दो|दून|दुनो",
    "three": "3|तीन|तिन",
    "four": "4|चार",
    "five": "5|पाँच|पांच|पाच",
    "six": "6|छह|छ|छौ|छव|छः",
    "seven": "7|सात",
    "eight": "8|आठ",
    "nine": "9|नौ|नव",
    "ten": "10|दस",
    "twelve": "12|बारह",
    "fifteen": "15|पंद्रह|पन्द्रह|पनरह",
    "twenty": "20|बीस",
    "thirty": "30|तीस",
}
UNITS = {
    "percent|per cent|%": "%|प्रतिशत|परतिशत|प्रतिसत|फीसद|परसेंट",
    "hundred": "सौ|सई",
    "thousand": "हजार",
    "million": "मिलियन",
    "billion": "बिलियन|अरब",
    "seconds?": "सेक",
    "minutes?": "मिनट",
    "hours?": "घंट|घण्ट|घन्ट",
    "days?": "दिन|दिवस",
    "weeks?": "हफ्त|हप्त|सप्ताह",
    "months?": "मह[ीि]न|माह|मास",
    "years?": "साल|बर[िी]?[सष]|[वब]र्ष|बछर",
    "decades?": "दशक|दसक",
    "times": "बेर|बार|गुन|हाली",
    "mg|milligrams?": "mg|एमजी|मिल[ीि] ?ग्राम|मिग्रा",
    "kg|kilograms?": "kg|केजी|किलो|किग्रा",
    "g|grams?": "g|ग्राम",
    "ml": "ml|एमएल|मिल[ीि]",
    "mm": "mm|एमएम|मिमी|मिल[ीि] ?मीटर",
    "cm": "cm|सेमी|सेंटी|सीएम",
    "km|kilomet(?:er|re)s?": "km|किमी|कि \\. मी|किलो ?मीटर|केएम",
    "m|met(?:er|re)s?": "m|मी",
    "miles?": "मील|माइल",
    "feet|foot": "फ[ीिु]ट",
    "inch(?:es)?": "इंच",
    "pounds?": "पाउंड|पाउण्ड|पाउन्ड|पौंड",
    "dollars?": "ड[ॉा]लर|\\$",
    "euros?": "यूरो|€",
    "degrees?": "डिग्री|°",
}
FIGURE = r"\d+(?:[.:]\d+)*"
# Consonants that spelling by sound confuses. Vowels, h, w and y are left out.
SOUNDS = {letter: group[0] for group in ("kcqg", "td", "pf", "bv", "sjzx", "nm", "r", "l") for letter in group}
ALIKE = 0.75


def folded(line: str) -> str:
    """In lower case and ASCII digits, without nuktas or grouping commas, and with marks set apart."""
    line = unicodedata.normalize("NFD", line.lower()).replace("\u093c", "")
    line = re.sub(r"\d", lambda digit: str(int(digit[0])), line)
    line = re.sub(r"(?<=\d),(?=\d\d,\d\d|\d{3}(?!\d))", "", line)
    return " ".join(re.findall(rf"{FIGURE}|[a-z]+|[\u0900-\u0963]+|\S", line))


def numbers(source: str, output: str) -> Iterator[tuple[str, bool]]:
    written = Counter(re.findall(FIGURE, folded(output)))
    for figure in re.findall(FIGURE, folded(source)):
        written[figure] -= 1
        yield figure, written[figure] >= 0


def numerals(source: str, output: str) -> Iterator[tuple[str, bool]]:
    for word in folded(source).split():
        if word in NUMERALS:
            yield word, bool(re.search(rf"(?<!\S){_number(word)}(?!\S)", folded(output)))


def units(source: str, output: str) -> Iterator[tuple[str, bool]]:
    """A unit must follow its number, with at most a hyphen or a classifier between."""
    for english, spellings in UNITS.items():
        for match in re.finditer(rf"(?<!\S)({FIGURE}|{'|'.join(NUMERALS)}) (?:- )?(?:{english})(?!\S)", folded(source)):
            yield match[0], bool(re.search(rf"(?<!\S){_number(match[1])} (?:- |गो )?(?:{spellings})", folded(output)))


def _number(word: str) -> str:
    return f"(?:{NUMERALS[word]})(?:गो|ों?|ु|ू)?" if word in NUMERALS else re.escape(word)


def names(source: str, output: str) -> Iterator[tuple[str, bool]]:
    """Capitalised words within a sentence, of at least three consonants."""
    written = list(map(_consonants, folded(output).split()))
    for name in re.findall(r"(?<=[\w,] )[A-Z][a-z]+", source):
        if len(sounds := _consonants(name.lower())) >= 3:
            yield name, any(SequenceMatcher(None, sounds, word).ratio() >= ALIKE for word in written)


def _consonants(word: str) -> str:
    letters = []
    for character in word.replace("ch", "c").replace("ce", "se").replace("ci", "si"):
        name = unicodedata.name(character, "").lower()
        letters.append("n" if "anusvara" in name else name.split()[-1][0] if " letter " in name else "")
    return re.sub(r"(.)\1+", r"\1", "".join(SOUNDS.get(letter, "") for letter in letters))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for role in ("source", "translation", "reference"):
        parser.add_argument(role, type=Path)
    parser.add_argument("--show", action="store_true", help="print each line that loses something")
    given = parser.parse_args()
    paths = given.source, given.translation, given.reference
    texts = [path.read_text("utf-8-sig").removesuffix("\n").split("\n") for path in paths]
    if len(set(map(len, texts))) > 1:
        parser.error(f"the files must match line for line, and have {[len(text) for text in texts]} lines")
    checks: dict[str, Callable[[str, str], Iterator[tuple[str, bool]]]] = {
        "numbers in figures": numbers,
        "numbers in words": numerals,
        "units beside their numbers": units,
        "names that the reference spells": names,
    }
    rows = []
    for kind, check in checks.items():
        outcomes = []
        for source, translation, reference in zip(*texts, strict=True):
            for (item, ours), (_, theirs) in zip(check(source, translation), check(source, reference), strict=True):
                if theirs or check is not names:
                    outcomes.append((ours, theirs))
                    if given.show and not ours:
                        print(f"{kind}: {item}\n  {source}\n  {translation}")
        kept = [sum(outcome[side] for outcome in outcomes) for side in (0, 1)]
        rows.append({"what": kind, "in the source": len(outcomes), "translation": kept[0], "reference": kept[1]})
    print_results(rows)


if __name__ == "__main__":
    main()
