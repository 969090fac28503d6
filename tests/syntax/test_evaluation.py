from dataclasses import replace

from indicmt.syntax.evaluation import count_tags, score_chunks, score_tags, score_trees
from indicmt.syntax.treebank import Sentence


def tagged(forms, tags):
    return replace(Sentence.of(list(forms)), xpos=tags.split())


def group(words, accuracy):
    return {"words": words, "accuracy": accuracy}


def test_tags():
    counts = count_tags([tagged("aaabc", "N N V N V")])
    scores = score_tags([tagged("aabzc", "V N N V _")], [tagged("aabzc", "V V N V N")], counts)
    assert scores == {
        "all": group(4, 75.0),
        "known": group(3, 66.67),
        "unknown": group(1, 100.0),
        "ambiguous": group(2, 50.0),
        "baseline": group(4, 50.0),
        "by_tag": {"N": group(2, 50.0), "V": group(2, 100.0)},
        "by_ambiguity_class": {"N V": group(2, 50.0)},
        "confusions": [{"gold": "N", "given": "V", "words": 1}],
    }


def test_an_empty_group_has_no_accuracy_and_no_counts_give_no_groups():
    gold = [tagged("a", "N")]
    assert score_tags(gold, gold, count_tags(gold))["unknown"] == group(0, None)
    assert score_tags(gold, gold, None).keys() == {"all", "by_tag", "confusions"}


def test_trees():
    gold = replace(Sentence.of(list("abcd")), heads=[1, -1, 1, 1], labels=["nsubj:pass", "root", "obj", "punct"])
    guess = replace(gold, heads=[1, -1, 1, 2], labels=["nsubj", "root", "obl", "punct"])
    scores = score_trees([gold], [guess])
    assert (scores["uas"], scores["las"], scores["by_label"]["obj"]) == (75.0, 50.0, group(1, 0.0))
    assert score_trees([gold], [Sentence.of(gold.forms)])["uas"] == 0  # an unparsed word is not a root


def test_chunks():
    gold = tagged("abcdef", "B-NP I-NP B-NP O B-VG I-VG")
    guess = tagged("abcdef", "B-NP B-NP B-NP O I-VG I-VG")
    assert score_chunks([gold], [guess]) == {"chunks": 3, "precision": 50.0, "recall": 66.67, "f1": 57.14}
