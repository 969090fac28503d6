import numpy as np

from indicmt.moses.ini import read_ini
from indicmt.moses.model import read_model
from indicmt.moses.nbest import nbest_line


def test_numbers_print_as_in_moses():
    line = nbest_line(3, ["a", "b"], [-0.0, -108.27449, 2.0], {"LM0": [1], "TM": [2, 0]}, -1e-5)
    assert line == "3 ||| a b  ||| LM0= -108.274 TM= 2 0 ||| -1e-05"


def test_the_lists_of_moses_are_reproduced(real_data):
    folder = real_data("moses-reference") / "phrase"
    model = read_model(read_ini(folder / "moses.ini"))
    places = [place for group in model.feature_groups.values() for place in group]
    for line in (folder / "test.10best").read_text(encoding="utf-8").splitlines():
        sentence, words, values, score, _ = line.split(" ||| ")
        features = np.zeros(len(model.weights))
        features[places] = [float(value) for value in values.split() if not value.endswith("=")]
        ours = nbest_line(int(sentence), words.split(), features, model.feature_groups, float(score))
        assert ours == line.rpartition(" ||| ")[0]
        unknown_words = (features @ model.weights - float(score)) / 100
        assert abs(unknown_words - round(unknown_words)) < 1e-4
