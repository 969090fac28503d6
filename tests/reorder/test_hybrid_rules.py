"""The kāraka rules on trees that are given, and the cutting of clauses."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from indicmt.errors import IndicMTError
from indicmt.reorder.hybrid import HybridRules, hybrid_data
from indicmt.reorder.preorder import reorder
from indicmt.syntax.treebank import Column, Forest, Sentence

RULES = HybridRules.parse(hybrid_data("karaka"), "karaka")
SHORT = {"psp": "lwg__psp", "aux": "lwg__vaux", "neg": "lwg__neg"}


def tree(text):
    """Words as form/tag/label/head, with heads counted from 1."""
    forms, tags, labels, heads = map(list, zip(*(word.split("/") for word in text.split()), strict=True))
    labels = [SHORT.get(label, label) for label in labels]
    return Forest.of([replace(Sentence.of(forms), xpos=tags, labels=labels, heads=[int(head) - 1 for head in heads])])


@pytest.mark.parametrize(
    ("text", "order", "kind", "covered"),
    [
        (
            "राम/NNP/k1/10 ने/PSP/psp/1 घर/NN/k7p/10 में/PSP/psp/3 सीता/NNP/k4/10 को/PSP/psp/5 हाथ/NN/k3/10 "
            "से/PSP/psp/7 आम/NN/k2/10 दिया/VM/main/0",
            "ने राम दिया आम से हाथ को सीता में घर",
            "declarative",
            True,
        ),
        (
            "राम/NNP/r6/3 का/PSP/psp/1 भाई/NN/k1/7 मेरा/PRP/r6/5 आम/NN/k2/7 नहीं/NEG/neg/7 खाता/VM/main/0 है/VAUX/aux/7",
            "भाई का राम है नहीं खाता मेरा आम",
            "negative",
            True,
        ),
        ("वह/PRP/k1/4 घर/NN/k1s/4 नहीं/NEG/neg/4 है/VM/main/0", "वह है नहीं घर", "negative", True),
        ("वह/PRP/k1/3 क्या/WQ/k2/3 खाता/VM/main/0 है/VAUX/aux/3", "क्या है वह खाता", "interrogative", True),
        ("राम/NNP/k1/3 कहाँ/WQ/k7p/3 है/VM/main/0", "कहाँ है राम", "interrogative", True),
        (
            "आम/NN/ccof/2 और/CC/rt/6 दूध/NN/ccof/2 के/PSP/psp/3 लिए/PSP/psp/3 आओ/VM/main/0",
            "आओ लिए के आम और दूध",
            "declarative",
            True,
        ),
        (
            "जिसे/PRP/k4/4 वह/PRP/k1/4 आम/NN/k2/4 देगा/VM/main/0",
            "जिसे वह देगा आम",
            "declarative",
            True,
        ),
        ("वह/PRP/k1/2 सोता/VM/main/0 है/VAUX/aux/2", "वह है सोता", "declarative", False),
        ("Ram/NNP/k4/3 mango/NN/k2/3 gave/VM/main/0", "Ram mango gave", "declarative", False),
    ],
)
def test_order_type_and_coverage(text, order, kind, covered):
    forest = tree(text)
    assert " ".join(reorder(forest, RULES.order, latin=False).forms.strings()) == order
    assert (RULES.types_of(forest).strings(), RULES.covered(forest).tolist()) == ([kind], [covered])


def test_a_yes_no_question_is_offered_do():
    forest = tree("क्या/WQ/adv/5 तुम/PRP/k1/5 घर/NN/k7p/5 में/PSP/psp/3 सोते/VM/main/0")
    assert RULES.offered(forest).strings() == ["yes-no question", "_", "_", "place", "_"]


def test_the_parser_sees_each_clause_alone_in_familiar_words():
    seen = []

    def tag(forest, jobs):
        return forest._replace(xpos=Column.of(["B-VGF" if "ग" in form else "B-NP" for form in forest.forms.strings()]))

    def parse(forest, jobs):
        """Each word hangs from the next."""
        seen.extend(" ".join(sentence.forms) for sentence in forest.sentences())
        heads = np.concatenate([[*range(1, length), -1] for length in forest.heads.lengths])
        return forest._replace(heads=forest.heads._replace(words=heads))

    parser = SimpleNamespace(parse=parse, tagger=SimpleNamespace(lexicon=SimpleNamespace(knows="मंदिर".__eq__)))
    lines = ['तू मन्दिर गया और मैं दूँगा , " आम , दूध ; "', "?", "तेरा आम"]
    forest = RULES.clauses.parse(
        Forest.of([Sentence.of(line.split()) for line in lines]), SimpleNamespace(tag=tag), parser
    )
    assert seen == ["वह मंदिर गया ।", "और मैं देगा ।", "आम , दूध ।", "उसका आम ।"]
    assert forest.heads.to_lists() == [[1, 2, -1, 4, 5, -1, -1, -1, 9, 10, -1, -1, -1], [-1], [1, -1]]
    assert [" ".join(sentence.forms) for sentence in forest.sentences()] == lines


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("cover: {label: k2}", "covers"),
        ("covers: {is: karak}", "'covers'.*karaka"),
        ("types: [negative]", "'types'"),
        ("offers: [{name: by, match: {label: k3}, words: by}]", "rule 'by'.*list"),
        ("offers: 3", "'offers'"),
        ("clauses: {marks: [], openers: [], stand-ins: {'(': a}}", "stand-ins"),
        (r"clauses: {marks: [], openers: [], stand-ins: {a: '\2'}}", "stand-ins"),
        ("clauses: {marks: []}", "openers"),
    ],
)
def test_a_mistake_is_refused_with_its_place(tmp_path, text, named):
    (tmp_path / "own.yaml").write_text(f"extends: karaka\n{text}\n")
    with pytest.raises(IndicMTError, match=f"(?s)own.yaml.*{named}"):
        hybrid_data(tmp_path / "own.yaml")
