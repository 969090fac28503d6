import gzip
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.lm.ngrams import NGrams
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import Trie
from indicmt.engine.vocabulary import Vocabulary
from indicmt.errors import IndicMTError
from indicmt.moses import blocks
from indicmt.moses.arpa import arpa_lines, read_arpa, tokens_of

# Pruned: the suffix "घर </s>" of the trigram is absent.
ARPA = """\\data\\
ngram 1=5
ngram 2=2
ngram 3=1

\\1-grams:
-2\t<unk>
-99\t<s>\t-0.5
-1\t</s>
-0.7\tघर\t-0.25
-1.5\t\\end\\

\\2-grams:
-0.3\t<s> घर\t-0.125
-0.4\tघर घर

\\3-grams:
-0.1\t<s> घर </s>

\\end\\
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("arpa") / "lm.arpa"

    def read(text, words=(), pack=bytes):
        path.write_bytes(pack(text.encode()))
        vocabulary = Vocabulary(words)
        return read_arpa(path, vocabulary), vocabulary

    return read


def listed(ngrams, vocabulary):
    phrases = vocabulary.decode(ngrams.trie.spell(np.arange(1, ngrams.trie.size)))
    values = np.column_stack([ngrams.logprob, ngrams.backoff])[1:] / math.log(10)
    return dict(zip(map(" ".join, phrases), values.tolist(), strict=True))


def assert_lists(model, text):
    rows = [[*line.split("\t"), 0] for line in text.split("\n") if "\t" in line]
    expected, found = {row[1]: [float(row[0]), float(row[2])] for row in rows}, listed(*model)
    assert found.keys() == expected.keys()
    np.testing.assert_allclose([found[key] for key in expected], list(expected.values()), rtol=1e-6)


def written(ngrams, vocabulary):
    return "".join(arpa_lines(ngrams, tokens_of(vocabulary)))


@pytest.mark.parametrize(
    "text",
    [
        ARPA,
        "A note\n\n" + ARPA.replace("\t", "  ").replace("=", "=    ").replace("ngram", "ngram "),
        "\ufeff" + ARPA.replace("\n", " \r\n"),
        ARPA.replace("\n\n", "\n").replace("<unk>", "<UNK>").rstrip(),
    ],
    ids=["kenlm", "spaced", "windows", "tight"],
)
@pytest.mark.parametrize(("size", "pack"), [(20, bytes), (1000, gzip.compress)])
def test_layouts_give_the_same_model(read, monkeypatch, text, size, pack):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", size)
    assert_lists(read(text, pack=pack), ARPA)


def test_words_that_the_model_lacks_score_as_unknown(read):
    assert listed(*read(ARPA, ["new"]))["new"] == pytest.approx([-2, 0])
    assert listed(*read(ARPA.replace("-2\t<unk>\n", "").replace("1=5", "1=4")))["<unk>"] == pytest.approx([-100, 0])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\n\n\\end\\\n", "\n", "line 18: .*cut short"),
        ("2=2", "2=3", "declares 3 2-grams and lists 2"),
        ("2=2", "2=two", "line 3: expected a count"),
        ("\tघर घर", "\tघर", "line 15: expected"),
        ("\tघर घर", "\tघर बन", "line 15: .*1-grams"),
        ("\tघर घर", "\t<s> घर", "line 14: .*again"),
        ("<s> घर </s>", "<s> <s> </s>", "line 18: .*context"),
        ("घर </s>", "घर </s>\t-1", "line 18: .*back-off"),
        ("-0.4", "0.4", "line 15: '0.4' is positive"),
        ("-1\t</s>", "-1\tबन", "no 1-gram </s>"),
        ("\\3-grams", "\\11-grams", "line 17: .*order 10"),
        (ARPA, "text", "not an ARPA"),
        (ARPA, "\\data\\\n\\end\\", "no n-grams"),
    ],
    ids=range(13),
)
def test_faults_are_located(read, old, new, message):
    with pytest.raises(IndicMTError, match=rf"lm\.arpa.*{message}"):
        read(ARPA.replace(old, new))


@given(
    st.lists(st.sampled_from(["<s>", "<UNK>", "a b", "a&#32;b", "", "\n", "|||"]) | st.text(), unique=True),
    st.integers(1, 10),
)
def test_any_words_and_order_survive_writing(read, words, order):
    vocabulary, random = Vocabulary(words), np.random.default_rng(order)
    longest = random.integers(len(vocabulary), size=(5, order)).tolist()
    trie, _ = Trie.build(Sentences.from_lists([[word] for word in range(len(vocabulary))] + longest))
    lengths = trie.spell(np.arange(trie.size)).lengths
    logprob, backoff = -random.random((2, trie.size), np.float32) * (lengths > 0)
    ngrams = NGrams(trie, logprob, backoff * (lengths < order))
    again, _ = read(written(ngrams, vocabulary))
    np.testing.assert_array_equal(again.trie.keys, trie.keys)
    np.testing.assert_allclose(again[1:], ngrams[1:], rtol=1e-6)


def test_kenlm_loads_what_is_written(read, tmp_path):
    kenlm = pytest.importorskip("kenlm")
    path = tmp_path / "written.arpa"
    path.write_text(written(*read(ARPA.replace("घर घर", "घर </s>"), ["<s>", "a b"])), encoding="utf-8")
    assert kenlm.Model(str(path)).score("घर") == pytest.approx(-0.3 - 0.1)


def test_a_real_model_is_read_and_written(read, real_data):
    text = (real_data("moses-reference") / "lm.arpa").read_text(encoding="utf-8")
    model = read(text)
    assert_lists(model, text)
    assert_lists(model, "".join(arpa_lines(model[0], model[1].words)))
