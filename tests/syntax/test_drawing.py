from xml.etree import ElementTree

from indicmt.syntax.drawing import as_svg, as_text
from indicmt.syntax.treebank import Sentence

TREE = Sentence(
    ["राम", "ने", "<b>", "खाया"], ["_"] * 4, ["N", "P", "_", "V"], [3, 0, 3, -1], ["k1", "psp", "k2", "main"]
)


def texts(sentences, kind=None):
    image = ElementTree.fromstring(as_svg(sentences))
    return {text.text: text.attrib for text in image.iterfind(".//{*}text") if text.get("class") == kind}


def test_text():
    assert as_text(TREE) == "4 खाया V main\n├─ 1 राम N k1\n│  └─ 2 ने P psp\n└─ 3 <b> k2\n\n"


def test_words_stay_text_and_a_longer_arc_is_higher():
    assert list(texts([TREE])) == TREE.forms
    heights = {label: -int(place["y"]) for label, place in texts([TREE], "label").items()}
    assert heights["psp"] == heights["k2"] < heights["k1"] < heights["main"]


def test_urdu_runs_from_the_right():
    first, second = texts([Sentence.of(["یہ", "گھر"])]).values()
    assert int(first["x"]) > int(second["x"])


def test_odd_input_is_still_drawn():
    assert list(texts([Sentence.of(["a\x01&"])])) == ["a&"]
    assert texts([]) == {}
    chain = Sentence.of(["a"] * 1500)
    chain.heads = list(range(-1, 1499))
    assert as_text(chain).count("└") == 1499
