from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.vocabulary import RESERVED, UNKNOWN, Vocabulary

words = st.text(max_size=2) | st.sampled_from(RESERVED)


@given(st.lists(st.lists(words)))
def test_text_round_trips_and_never_reaches_a_reserved_id(text):
    vocabulary = Vocabulary(word for sentence in text for word in sentence)
    encoded = vocabulary.encode(text)
    assert vocabulary.decode(encoded) == text
    assert (encoded.words >= len(RESERVED)).all()


@given(st.lists(words))
def test_adding_numbers_words_as_the_constructor_does(arrivals):
    grown, built = Vocabulary(), Vocabulary(arrivals)
    assert [grown.add(word) for word in arrivals] == built.encode([arrivals]).words.tolist()
    assert grown.words == built.words == [*RESERVED, *dict.fromkeys(arrivals)]
    assert len(grown) == len(RESERVED) + len(set(arrivals))


def test_other_words_are_unknown():
    assert Vocabulary(["घर"]).encode([["गाँव", "घर", "<s>"]]).to_lists() == [[UNKNOWN, len(RESERVED), UNKNOWN]]
