"""Tuning on a fold of the training lines."""

import json

from toy_language import build_toy, toy_pairs, write_corpus

FOLD = {"tune.fold_lines": 50}  # of 400 lines, those from 200 to 249


def weights(result):
    (path,) = result.model.glob("data-*/search/search.json")
    return json.loads(path.read_text())["weights"]


def statistics(result):
    return json.loads((result.model / "manifest.json").read_text())["statistics"]


def test_the_model_of_all_the_lines_has_the_weights_of_one_without_the_fold(here):
    train, tune = toy_pairs(0, 400), toy_pairs(1000, 1020)
    whole = write_corpus(here / "whole", train=train)
    apart = write_corpus(here / "apart", train=train[:200] + train[250:], tune=tune + train[200:250])
    folded, plain = build_toy(whole, FOLD, name="folded"), build_toy(whole, name="plain")
    first = build_toy(apart, name="first")
    assert weights(folded) == weights(first) != weights(plain)
    assert statistics(folded)["tuning"] == statistics(first)["tuning"] | {"cross_validated": True}
    for stage in ("source", "alignment", "rules", "lm"):
        assert statistics(folded)[stage] == statistics(plain)[stage]


def test_a_training_line_that_quotes_a_test_line_is_not_tuned_on(here):
    train, ((english, hindi),) = toy_pairs(0, 400), toy_pairs(1020, 1021)
    train[210] = (f"{train[210][0]} {english}", f"{train[210][1]} {hindi}")
    assert statistics(build_toy(write_corpus(here / "corpus", train=train), FOLD))["tuning"]["lines"] == 20 + 49
