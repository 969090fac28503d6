import json
import math

import pytest

from commands import output_of, refusal_of

INI = """[mapping]
0 T 0
1 T 1
[non-terminals]
X
[search-algorithm]
3
[inputtype]
3
[max-chart-span]
4
1000
[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=Rules num-features=1 path=rules
PhraseDictionaryMemory name=Glue num-features=1 path=glue
KENLM name=LM0 path=lm.arpa
[weight]
WordPenalty0= -0.5
PhrasePenalty0= 0.25
Rules= 1
Glue= -2
LM0= 0
"""
FILES = {
    "moses.ini": INI,
    "lm.arpa": "\\data\\\nngram 1=2\n\\1-grams:\n-99 <s>\n-1 </s>\n\\end\\\n",
    "rules": """house [X] ||| घर [X] ||| 0.5 ||| 0-0
big house [X] ||| बड़ घर [X] ||| 0.5 ||| 0-0 1-1
very big house [X] ||| बहुत बड़ घर [X] ||| 0.5 ||| 0-0 1-1 2-2
door [X] ||| दुआर [X] ||| 1 ||| 0-0
[X][X] of [X][X] [X] ||| [X][X] के [X][X] [X] ||| 1 ||| 0-2 1-1 2-0
""",
    "glue": """<s> [X] ||| <s> [S] ||| 1 ||| 0-0 ||| 0
[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1 ||| 0
[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2.718 ||| 0-0 1-1 ||| 0
""",
}


@pytest.fixture
def ini(here):
    """`ini(name, old, new)` writes the model, with that replacement made in one file."""

    def write(changed="moses.ini", old="", new=""):
        assert old in FILES[changed]
        for name, text in (FILES | {changed: FILES[changed].replace(old, new, 1)}).items():
            (here / name).write_bytes(text.encode())
        return "moses.ini"

    return write


def test_glue_counts_in_the_features_as_it_does_in_moses(ini):
    entry = output_of("moses", "decode", "-f", ini(), "-n-best-list", "-", 1, stdin="door of house door\n")
    _, words, features, score = entry.split(" ||| ")
    assert words == "घर के दुआर दुआर "
    assert "WordPenalty0= -6.000 PhrasePenalty0= 8.000 Rules= -0.693 Glue= 2.000" in features
    assert float(score) == pytest.approx(3 + 2 + math.log(0.5) - 4 * math.log(2.718), abs=5e-4)


def test_a_rule_covers_at_most_the_chart_span(ini):
    text = "door of very big house\n"
    assert "very" in output_of("moses", "decode", "-f", ini(), stdin=text)
    assert output_of("moses", "decode", "-f", ini("moses.ini", "4\n", "5\n"), stdin=text) == "बहुत बड़ घर के दुआर\n"


def test_an_imported_model_translates_raw_text_with_links(ini):
    model = output_of("moses", "import", ini(), "--pair=en-bho").strip()
    (best,) = json.loads(output_of("translate", "--model", model, "--json", stdin="Door of big house"))
    assert best["tokens"][1:] == ["घर", "के", "दुआर"] and best["features"]["Glue"] == [1]
    assert best["alignment"] == [[2, 0], [3, 1], [1, 2], [0, 3]]
    explained = output_of("translate", "--model", model, "--explain", stdin="door of big house").splitlines()
    assert explained[1:] == ["  [1] of [2] → [2] के [1]", "    [2] big house → बड़ घर", "    [1] door → दुआर"]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("moses.ini", "\nX\n", "\nX\nNP\n", "[non-terminals] NP"),
        ("moses.ini", "4\n1000", "1000\n4", "at most 255"),
        ("moses.ini", "path=glue", "path=rules", "rules, line 1: this is not one of Moses's glue rules"),
        ("glue", "<s> [X] ||| <s> [S] ||| 1 ||| 0-0 ||| 0\n", "", "lacks a glue rule"),
        ("glue", "2.718 ||| 0-0 1-1", "2.718 ||| 0-1 1-0", "line 3: this is not"),
        ("rules", "door [X]", "door", "line 4: each side of a hierarchical rule must end in [X]"),
        ("rules", "door [X]", "door [NP]", "line 4: '[NP]' is a non-terminal"),
        ("rules", "0-2 1-1 2-0", "0-2 1-1", "line 5: the alignment must link each non-terminal"),
        ("rules", "0-2 1-1 2-0", "0-2 2-0 3-3", "line 5: an alignment point lies outside"),
        ("rules", "door [X] ||| दुआर", "[X][X] [X] ||| [X][X]", "line 4: a source side cannot be one non-terminal"),
    ],
)
def test_a_model_that_is_not_supported_is_refused_by_line(ini, name, old, new, message):
    assert message in refusal_of("moses", "decode", "-f", ini(name, old, new))
