import pytest

from indicmt.normalize.casing import learn_casing, truecase
from indicmt.normalize.steps import TextSteps
from normalize.languages import steps_of

TEXT = 'Then the man who left Patna said, "The iPhone is mine." Then I saw the Man, a man, and 2 www.example.org.'
CASING = learn_casing(steps_of("en").sentences(TEXT))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ('" The Man', '" the Man'),
        ("<b> Man", "<b> man"),
        ("patna is", "Patna is"),
        *((same, same) for same in ["I saw", "WHO left", "Then", "2 Man", "{name} Man", "...", ""]),
    ],
)
def test_only_the_first_word_changes(sentence, expected):
    assert truecase(sentence.split(), CASING) == expected.split()


@pytest.mark.parametrize(
    "line",
    [TEXT, '"The man left. The man is mine." A man left.', 'A man left." The man said. "A man', "iPhone is. {n} left."],
)
def test_restore_undoes_truecasing(line):
    steps = TextSteps(steps_of("en").rules, CASING)
    assert steps.restore(steps.sentences(line)) == line


def test_a_script_without_case_gets_no_capitals():
    assert steps_of("hi").restore([["pdf", "खोलो", "।"], []]) == "pdf खोलो।"
