import json

from commands import output_of
from indicmt.engine.vocabulary import Vocabulary
from indicmt.moses.arpa import read_arpa


def test_info_shows_the_facts_of_its_json(sample_workspace, translator):
    facts = json.loads(output_of("-C", sample_workspace, "model", "info", "--pair=en-bho", "--json"))
    text = output_of("model", "info", facts["folder"])
    assert all(fact in text for fact in ("demonstration", f"{facts['scores']['bleu']:.2f}", "lm.order=", "train.bho"))
    weights = [weight for values in facts["weights"].values() for weight in values]
    unused = [0.0, 0.0]  # the places of the fourth orientation, which only hierarchical reordering has
    assert sorted(weights + unused) == sorted(translator.model.decoder.weights)


def test_arpa_holds_every_ngram(sample_workspace, here):
    folder = sample_workspace / "models" / "en-bho" / "phrase"
    output_of("model", "arpa", folder, "-o", "lm.arpa")
    count = json.loads(output_of("model", "info", folder, "--json"))["statistics"]["lm"]["ngrams"]
    assert read_arpa(here / "lm.arpa", Vocabulary()).trie.size - 1 == count
    assert output_of("model", "arpa", folder, "-o", "-") == (here / "lm.arpa").read_text("utf-8")
