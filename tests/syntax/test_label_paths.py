from indicmt.syntax.label_paths import LabelPaths
from indicmt.syntax.treebank import Column


def columns(*rows):
    return [Column.of(column) for column in zip(*map(str.split, rows), strict=True)]


def test_a_label_is_as_narrow_as_its_count_allows():
    seen = columns("obl in", "obl in", "obl at", "obl on", "obj the", "obj a", "obj a", "odd one")
    paths = LabelPaths.learn({"after": (seen, 2), "other": (seen, 2)})
    labels = paths.find("after", columns("obl in", "obl at", "obl amid", "obj a", "obj the", "odd in"))
    spelt = [[paths.names[name] for name in path[1:]] for path in paths.trie.spell(labels).to_lists()]
    assert spelt == [["obl", "in"], ["obl", ""], ["obl", ""], ["obj", "a"], ["obj"], []]
    assert paths.findable("after").tolist() == sorted(set(labels.tolist()))
