"""`compare`, on lines few enough to count by hand."""

import json
import shutil
from pathlib import Path

import pytest

import indicmt
from commands import output_of, refusal_of
from indicmt.evaluate.metrics import score

FILES = {
    "ref": ["the cat sat on the mat.", "a dog barks", "good morning", "the rare zebra runs"],
    "a": ["The cat sat on the mat .", "a a a", "good morning", "the horse runs"],
    "b": ["the cat lay", "a dog barks", "good morning", "the rare zebra runs"],
    "train": ["the the the the the cat", "dog dog a a barks runs"],
    "labels": ["news", "chat", "chat", "news"],
}
COMPARE = ["compare", "a", "b", "--reference=ref", "--train=train", "--labels=labels"]


def write(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


@pytest.fixture(autouse=True)
def _files(here):
    for name, lines in FILES.items():
        write(name, lines)


def test_each_label_has_the_scores_of_its_own_lines():
    result = indicmt.compare("a", "b", "ref", labels="labels")
    for subset, rows in ((result.overall, range(4)), (result.labels["news"], [0, 3]), (result.labels["chat"], [1, 2])):
        ref, *outputs = ([FILES[name][row] for row in rows] for name in ("ref", "a", "b"))
        for metric, contrast in (("bleu", subset.bleu), ("chrf++", subset.chrf)):
            first, second = (score(lines, [ref], [metric])[metric].value for lines in outputs)
            assert [*contrast.scores, contrast.gain] == pytest.approx([first, second, second - first])
            assert not contrast.significant
    assert (result.overall.wins, result.overall.length) == ([1, 2], [15 / 16, 12 / 16])


def test_each_system_gets_its_own_wins():
    result = indicmt.compare("a", "b", "ref", top=50)
    assert [sorted(each.line for each in own) for own in result.sentences] == [[1], [2, 4]]
    first, second = ({each.text: each.matches for each in own} for own in result.ngrams)
    assert first["sat on the mat"] == [1, 0] and second["rare zebra"] == [0, 1]
    assert not {"a", "the cat", "."} & {*first, *second}


def test_words_are_clipped_and_counted_by_training_frequency():
    bands = {band.frequency: band for band in indicmt.compare("a", "b", "ref", train="train").words}
    assert [band.words for band in bands.values()] == [7, 3, 2, 3, 0, 0, 0]
    twice = bands["2-4"]  # "a" and "dog"; the first system writes "a" three times
    assert (twice.precision, twice.recall, twice.f) == ([100 / 3, 100], [50, 100], [40, 100])
    assert bands["1000+"].f == [None, None]


def test_a_steady_gain_is_significant():
    for name in ("ref", "a", "b"):
        write(name, FILES[name][1::2] * 10)
    assert "*" in next(line for line in output_of(*COMPARE[:4]).splitlines() if line.startswith("all"))


def test_the_way_a_file_is_saved_changes_nothing():
    before = output_of(*COMPARE, "--json")
    for blanks, name in enumerate(FILES):
        Path(name).write_bytes(("\ufeff" + "\r\n".join(FILES[name]) + "\r\n" * blanks).encode())
    assert output_of(*COMPARE, "--json") == before


@pytest.mark.parametrize(
    ("name", "lines", "message"),
    [
        ("a", ["x"] * 3, "3 in a, 4 in ref"),
        ("b", ["x"] * 5, "5 in b, 4 in ref"),
        ("labels", ["domain", *FILES["labels"]], "5 in labels, 4 in ref"),
        ("labels", ["x", "", "x", "x"], "labels, line 2, is empty"),
        ("ref", [""] * 4, "ref is empty"),
        ("a", ["w\rx\ry\rz"], "lone CR"),
        ("train", [], "train is empty"),
    ],
)
def test_a_bad_file_is_named(name, lines, message):
    write(name, lines)
    assert message in refusal_of(*COMPARE)


def test_mistakes_in_the_request():
    assert "--reference" in refusal_of("compare", "a", "b")
    assert "give --pair" in refusal_of("compare", "phrase", "b", "--reference=ref")


def test_models_are_compared_on_their_test_set_or_translate_another(sample_workspace, here):
    shutil.copytree(sample_workspace, here, dirs_exist_ok=True)
    for folder in ("models", "reports"):
        shutil.copytree(f"{folder}/en-bho/phrase", f"{folder}/en-bho/copy")
    models = ["compare", "copy", "phrase", "--pair=en-bho"]
    result = json.loads(output_of(*models, "--json"))
    built = json.loads(Path("models/en-bho/phrase/manifest.json").read_bytes())["scores"]["bleu"]
    assert result["overall"]["bleu"]["scores"] == pytest.approx([built, built], abs=0.005)
    assert result["overall"]["bleu"]["p"] == 1 and result["words"] and result["sentences"] == [[], []]

    write("reports/en-bho/copy/reference.bho", ["पानी"])
    assert "tested on different lines" in refusal_of(*models)
    assert "Did you mean 'phrase'" in refusal_of("compare", "copy", "phrse", "--pair=en-bho")
    assert "--source" in refusal_of("compare", "a", "phrase", "--pair=en-bho", "--reference=ref")
    write("source", ["water"])
    (won,) = indicmt.compare(
        "source", "phrase", "reports/en-bho/copy/reference.bho", pair="en-bho", source="source"
    ).sentences[1]
    assert won.source == "water" and "पानी" in won.outputs[1]
