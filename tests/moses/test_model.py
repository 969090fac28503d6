import numpy as np
import pytest

from indicmt.errors import IndicMTError
from indicmt.moses.ini import read_ini
from indicmt.moses.model import read_model


def test_weights_take_the_layout_of_the_engine(toy_ini):
    model = read_model(read_ini(toy_ini()))
    assert model.weights.tolist() == [0.5, 0.6, 1, 2, 3, 0, 4, 5, 6, 0, 0, 0.4, 1, 0.1, 0.2, 0.3]
    assert list(model.feature_groups) == ["LM0", "LexicalReordering0", "Distortion0", "Main", "PhrasePenalty0", "Names"]
    assert model.weights[model.feature_groups["Names"]].tolist() == [0.3]


def test_words_of_the_tables_follow_those_of_the_language_model(toy_ini):
    model = read_model(read_ini(toy_ini()))
    assert model.target.words[3:] == ["घर", "मकान", "पटना"]


def test_tables_share_the_reordering_table(toy_ini):
    main, names = read_model(read_ini(toy_ini())).tables
    assert not main.reorderings[main.reordering].any()
    np.testing.assert_allclose(np.exp(names.reorderings[names.reordering]), [[0.5, 0.25, 0.25] * 2], rtol=1e-6)


def test_a_missing_file_is_named(toy_ini):
    with pytest.raises(IndicMTError, match=r"line 14: there is no file .*places"):
        read_model(read_ini(toy_ini("path=names", "path=places")))
