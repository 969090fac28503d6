from itertools import product

from indicmt.transliterate.lines import spell_lines

WORDS = {"ram": [("राम", -0.25), ("रम", -2.0)], "kal": [("कल", -0.5), ("काल", -1.0)], "کل": [("कल", 0.0)]}


class Dictionary:
    def candidates(self, words, n, jobs=1):
        return [WORDS.get(word, [])[:n] for word in words]


def test_the_best_lines_are_the_best_of_all_combinations():
    every = [(f"{a}, {b}!", x + y) for (a, x), (b, y) in product(WORDS["ram"], WORDS["kal"])]
    assert spell_lines(["ram, kal!"], "Latn", Dictionary(), 3) == [sorted(every, key=lambda line: -line[1])[:3]]


def test_a_very_long_line_is_spelt_whole():
    ((best, second),) = spell_lines(["ram " * 5000 + "kal"], "Latn", Dictionary(), 2)
    assert (best[0], second[0]) == ("राम " * 5000 + "कल", "राम " * 5000 + "काल")


def test_only_known_words_of_the_source_script_change():
    lines = ["ram کل 12 www.ram.com <kal> xyz", ""]
    assert spell_lines(lines, "Latn", Dictionary(), 1) == [[("राम کل 12 www.ram.com <kal> xyz", -0.25)], [("", 0.0)]]
    assert spell_lines(["ram کل۔"], "Arab", Dictionary(), 1) == [[("ram कल۔", 0.0)]]
