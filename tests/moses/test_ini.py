import re

import pytest

from indicmt.errors import IndicMTError
from indicmt.moses.ini import read_ini


def test_absent_settings_take_the_defaults_of_moses(toy_ini):
    ini = read_ini(toy_ini("[distortion-limit]\n6\n", ""))
    assert (ini.distortion_limit, ini.table_limit, ini.pop_limit, ini.stack, ini.threads) == (-1, 20, 1000, 200, 1)


def test_settings_are_read(toy_ini):
    added = "[search-algorithm]\n1\n[cube-pruning-pop-limit]\n400\n[stack]\n50\n[threads]\n3\n[weight]"
    ini = read_ini(toy_ini("[weight]", added))
    assert (ini.distortion_limit, ini.search_algorithm, ini.pop_limit, ini.stack, ini.threads) == (6, 1, 400, 50, 3)


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n", " # note\n\n\t"), (" ", " \t "), ("=", " = "), ("# two", "\ufeff# two")]
)
def test_layout_changes_nothing(toy_ini, old, new):
    def content(ini):
        return ini.distortion_limit, [(feature.name, feature.options, feature.weights) for feature in ini.features]

    assert content(read_ini(toy_ini(old, new))) == content(read_ini(toy_ini()))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Distortion\n", "OpSequenceModel path=osm\n", "line 16: the feature OpSequenceModel"),
        ("PhraseDictionaryMemory name=Main", "PhraseDictionaryCompact", "PhraseDictionaryCompact is a binary"),
        ("Distortion\n", "Distortion\nDistortion\n", "a second Distortion"),
        ("[weight]", "[ttable-file]\n0 0 0 5 table\n[weight]", "until 2013"),
        ("wbe-msd", "wbe-mslr", "type=wbe-mslr"),
        ("allff", "collapseff", "type=wbe-msd-bidirectional-fe-collapseff"),
        ("wbe-msd", "hier-mslr", "num-features=8, not 6"),
        ("input-factor=0", "input-factor=0,1", "Main reads factor 1"),
        ("factor=0 path=lm", "factor=2 path=lm", "LM0 scores target factor 2"),
        ("order=1", "oov-feature=1", "oov-feature=1"),
        ("path=reordering", "path=reordering default-scores=1", "default-scores"),
        ("num-features=6", "num-features=8", "num-features=6, not 8"),
        ("name=Names", "name=Main", "already a feature named Main"),
        ("[weight]", "[time-out]\n[weight]", "line 17: the section [time-out]"),
        ("[weight]", "[search-algorithm]\n3\n[weight]", "have no LexicalReordering"),
        ("[weight]", "[search-algorithm]\n6\n[weight]", "search-algorithm 6"),
        ("[weight]", "[inputtype]\n3\n[weight]", "[inputtype] 3"),
        ("[weight]", "[factor-delimiter]\n+\n[weight]", "[factor-delimiter] +"),
        ("[weight]", "[decoding-graph-backoff]\n1\n1\n[weight]", "must be 0"),
        ("1 T 1", "2 T 1", "step '2 T 1' is out of order"),
        ("1 T 1", "1 Names", "step '1 Names' should be"),
        ("1 T 1", "1 G 0", "step '1 G 0'"),
        ("1 T 1", "", "no step uses Names"),
        ("\n", "\r", "lone CR"),
        ("]\n6", "]\nsix", "not 'six'"),
        ("]\n6", "]", "one value"),
        ("0.1 0.2", "0.1", "Main needs 2 weight"),
        ("0.1 0.2", "0,1 0,2", "'0,1' should be a number"),
        ("LM0= 0.5", "LM1= 0.5", "not 'LM1= 0.5'"),
        ("LM0= 0.5", "LM0= 0.5\nLM0= 1", "already has weights"),
    ],
)
def test_what_would_change_results_is_refused_by_name(toy_ini, old, new, message):
    with pytest.raises(IndicMTError, match=rf"moses\.ini.*{re.escape(message)}"):
        read_ini(toy_ini(old, new))
