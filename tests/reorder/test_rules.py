import json

import pytest

from indicmt.errors import IndicMTError
from indicmt.reorder.preorder import reorder
from indicmt.reorder.rewrites import Rewrites, rewrite_data
from indicmt.reorder.rules import RuleSet, rule_data
from indicmt.syntax.treebank import Forest, Sentence

UPOS = {"V": "VERB", "N": "NOUN", "P": "PRON", "W": "PRON", "J": "ADJ", "R": "ADV"}


def forest(text):
    """From words written form/tag/head/label, with heads counted from 1."""
    forms, tags, heads, labels = map(list, zip(*(word.split("/") for word in text.split()), strict=True))
    upos = [UPOS.get(tag[0], "X") for tag in tags]
    return Forest.of([Sentence(forms, upos, tags, [int(head) - 1 for head in heads], labels)])


def reordered(text, rules, rewrites=None):
    stored = json.loads(json.dumps(rule_data(rules), sort_keys=True))
    rewriter = rewrites and Rewrites.parse(rewrite_data(rewrites), "rewrites")
    return " ".join(reorder(forest(text), RuleSet.parse(stored, "rules"), rewriter).forms.strings())


EATING = "he/PRP/4/nsubj has/VBZ/4/aux been/VBN/4/aux eating/VBG/0/root rice/NN/4/obj ././4/punct"
KING = "the/DT/2/det king/NN/0/root of/IN/4/case Nepal/NNP/2/nmod"
SAID = "he/PRP/2/nsubj said/VBD/0/root that/IN/5/mark she/PRP/5/nsubj sang/VBD/2/ccomp"
MET = "I/PRP/2/nsubj met/VBD/0/root a/DT/4/det man/NN/2/obj who/WP/6/nsubj sings/VBZ/4/acl:relcl"
MONEY = "I/PRP/2/nsubj have/VBP/0/root no/DT/4/det money/NN/2/obj ././2/punct"


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("generic", EATING, "he rice eating been has ."),
        ("generic", KING, "Nepal of the king"),
        ("generic", "of/IN/2/case cats/NNS/0/root and/CC/4/cc dogs/NNS/2/conj", "cats and dogs of"),
        ("generic", "we/PRP/2/nsubj want/VBP/0/root to/TO/4/mark go/VB/2/xcomp", "we go to want"),
        ("generic", MET, "I a man who sings met"),
        ("hindi", MET, "I a man met who sings"),
        ("hindi", SAID, "he said that she sang"),
        ("hindi", "proud/JJ/0/root of/IN/3/case her/PRP/1/obl", "her of proud"),
        ("hindi", "books/NNS/0/root written/VBN/1/acl by/IN/4/case her/PRP/2/obl", "her by written books"),
        ("hindi", "it/PRP/4/nsubj is/VBZ/4/cop not/RB/4/advmod red/JJ/0/root", "it red not is"),
        ("hindi", "what/WP/4/obj has/VBZ/4/aux he/PRP/4/nsubj seen/VBN/0/root ?/./4/punct", "he what seen has ?"),
    ],
)
def test_built_in_rules(rules, text, expected):
    assert reordered(text, rules) == expected


def test_a_file_adds_replaces_and_drops_rules(tmp_path):
    (tmp_path / "base.yaml").write_text("extends: generic\nwithout: [postposition]\n")
    (tmp_path / "mine.yaml").write_text(
        "extends: base.yaml\nrules:\n"
        "  - {name: auxiliary after verb, match: {form: HAS}, to: auxiliary}\n"
        "  - {name: late, match: {label: det, head: {has: {label: nmod}}, not: {form: no}}, to: after}\n"
    )
    assert reordered(EATING, tmp_path / "mine.yaml") == "he been rice eating has ."
    assert reordered(KING, tmp_path / "mine.yaml") == "of Nepal king the"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules: [{name: x, match: {lable: obj}, to: object}]", r"rule 'x': Unknown condition 'lable'.*'label'"),
        ("rules: [{name: x, match: {label: obj}, to: objet}]", r"rule 'x': Unknown slot 'objet'.*'object'"),
        ("rules: [{name: x, match: {label: obj}}]", "rule 'x': The key 'to' is missing"),
        ("rules: [{name: x, match: {side: left}, to: object}]", "rule 'x': A side is"),
        ("rules: [{name: x, match: {label: {a: b}}, to: object}]", "rule 'x': Expected a word"),
        ("rules: [{name: x, match: obj, to: object}]", "rule 'x': Expected conditions"),
        ("rules: [{name: x, match: {is: nothing}, to: object}]", "rule 'x': Unknown pattern"),
        ("rules: [{match: {label: obj}, to: object}]", "Rule 1 has no name"),
        ("rules: [{name: x}, {name: x}]", "Two rules are named 'x'"),
        ("patterns: {loop: {head: {is: loop}}}", "pattern 'loop': .* by itself"),
        ("slots: [head, before, after]", "The slots must include"),
        ("without: [postpositon]", "Unknown rule .*'postposition'"),
        ("rule: []", "Unknown key 'rule'"),
        ("rules: [", "line 2: not valid YAML|line 3: not valid YAML"),
        ("extends: hindi", "line 2: .*'extends' comes twice"),
    ],
)
def test_a_mistake_names_its_file_and_rule(tmp_path, text, message):
    (tmp_path / "bad.yaml").write_text(f"extends: generic\n{text}\n")
    with pytest.raises(IndicMTError, match=rf"bad\.yaml.*({message})"):
        rule_data(tmp_path / "bad.yaml")


def test_a_file_cannot_extend_itself(tmp_path):
    (tmp_path / "loop.yaml").write_text("extends: loop.yaml\n")
    with pytest.raises(IndicMTError, match="extends itself"):
        rule_data(tmp_path / "loop.yaml")


def test_no_becomes_a_negation_of_the_verb():
    assert reordered(MONEY, "hindi", "negation") == "I any money not have ."
    rules, rewrites = RuleSet.parse(rule_data("hindi"), ""), Rewrites.parse(rewrite_data("negation"), "")
    assert reorder(forest(MONEY), rules, rewrites).origin.tolist() == [0, 2, 3, 2, 1, 4]


def test_no_is_kept_where_there_is_no_verb_to_negate():
    assert reordered("no/DT/2/det entry/NN/0/root", "hindi", "negation") == "no entry"


def test_a_rewrite_drops_only_words_without_dependents(tmp_path):
    (tmp_path / "drop.yaml").write_text('rules: [{name: drop, match: {form: [the, Nepal]}, form: ""}]')
    assert reordered(KING, "generic", tmp_path / "drop.yaml") == "Nepal of king"


@pytest.mark.parametrize("body", ["", ", form: two words", ", add: {form: not, label: advmod}"])
def test_a_bad_rewrite_names_its_file_and_rule(tmp_path, body):
    (tmp_path / "bad.yaml").write_text(f"rules: [{{name: x, match: {{form: no}}{body}}}]")
    with pytest.raises(IndicMTError, match=r"bad\.yaml, rule 'x'"):
        rewrite_data(tmp_path / "bad.yaml")


def test_function_words_are_dropped_or_spelt_out():
    text = "I/PRP/4/nsubj do/VBP/4/aux n't/RB/4/advmod know/VB/0/root the/DT/6/det king/NN/4/obj"
    assert reordered(text, "hindi", "function-words") == "I king not know"


def test_joined_words_are_not_rewritten():
    text = "on/IN/5/case @-@/HYPH/5/punct the/DT/5/det @-@/HYPH/5/punct spot/NN/0/root"
    assert reordered(text, "hindi", "function-words") == "on @-@ the @-@ spot"
