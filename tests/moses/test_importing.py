import json
import shutil

import pytest

from commands import contents, output_of, refusal_of

RULES = [
    ("don &apos;t", "मत"),
    ("10-minute", "दसमिनट"),
    ("&amp;", "आ"),
    ("house", "घर"),
    ("tree", "पे\u095c"),
]


@pytest.fixture
def imported(toy_ini, here):
    """`imported(pair, rules)` imports a model with those rules, and gives the arguments that translate with it."""

    def run(pair, rules):
        ini = toy_ini("path=names", "path=rules")
        (here / "rules").write_bytes("".join(f"{source} ||| {target} ||| 1\n" for source, target in rules).encode())
        return "translate", "--model", output_of("moses", "import", ini, "--pair", pair).strip()

    return run


@pytest.mark.parametrize(("text", "expected"), [("Don't", "मत"), ("10-minute", "दसमिनट"), ("house & 42", "घर आ 42")])
def test_raw_text_is_cut_as_the_model_expects(imported, text, expected):
    assert output_of(*imported("en-bho", RULES), stdin=text) == f"{expected}\n"


def test_the_source_is_matched_in_normal_form_and_the_output_is_plain_text(imported):
    translate = imported("bho-en", [rule[::-1] for rule in RULES])
    assert output_of(*translate, stdin="मत\nपे\u095c\nपे\u0921\u093c\nआ\n") == "Don't\nTree\nTree\n&\n"


def test_the_only_model_of_a_pair_needs_no_name(imported):
    imported("en-bho", RULES)
    assert json.loads(output_of("model", "info", "--pair=en-bho", "--json"))["system"] == "imported"
    assert "phrase pairs" in output_of("model", "info", "--pair=en-bho")


def test_a_failed_import_leaves_the_last_one(imported, toy_ini, here):
    imported("en-bho", RULES)
    before = contents(here / "models")
    assert "absent" in refusal_of("moses", "import", toy_ini("path=names", "path=absent"), "--pair=en-bho")
    assert contents(here / "models") == before


def test_an_import_replaces_an_import_but_no_built_model(imported, toy_ini, sample_workspace, here):
    imported("en-bho", RULES)
    assert output_of(*imported("en-bho", [("tree", "गाछ")]), stdin="tree") == "गाछ\n"
    built = shutil.copytree(sample_workspace / "models/en-bho/phrase", here / "models/en-bho/phrase")
    before = contents(built)
    assert "Give another --name" in refusal_of("moses", "import", toy_ini(), "--pair=en-bho", "--name=phrase")
    assert contents(built) == before
