import pytest

from normalize.languages import steps_of


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Mr. J. K. Rao lives at No. 5 in the U.S. ¦ He likes it. ¦ So do I. ¦ Really?!"),
        ("en", '"Why?" he asked. ¦ (Nobody knew.) ¦ <b>Stop!</b> ¦ Wait... Ravi came.'),
        ("en", "1. Open www.example.org. ¦ Pay 3.5. ¦ 20 people did."),
        ("hi", "डॉ. ए. पी. जे. कलाम आए। ¦ वे गए. ¦ राम नाम ॥ १ ॥ ¦ ठीक"),
        ("bho", "ई घर ह. ¦ ऊ आइल."),
        ("bn", "ড. এ. কে. সেন এলেন। ¦ তিনি গেলেন।"),
        ("te", 'రూ. 50 "ఇస్తావా?" అని అడిగాడు. ¦ సరే.'),
        ("ur", "وہ آیا۔ ¦ کیوں؟ ¦ پتا نہیں۔"),
    ],
)
def test_sentences_end_at_the_bars(code, text):
    assert steps_of(code).split(text.replace("¦ ", "")) == text.split(" ¦ ")


def test_a_danda_needs_no_space_after_it():
    assert steps_of("hi").split("वह आया।हम गए।") == ["वह आया।", "हम गए।"]


@pytest.mark.parametrize("line", ["", " \t\r\n", "\ufeff\u200b"])
def test_a_blank_line_has_no_sentence(line):
    assert steps_of("hi").sentences(line) == steps_of("hi").split(line) == []
