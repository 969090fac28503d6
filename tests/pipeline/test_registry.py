import subprocess
import sys
from dataclasses import asdict
from itertools import permutations

import pytest
import regex

from indicmt.errors import IndicMTError
from indicmt.pipeline.languages import Language
from indicmt.pipeline.registry import Registry
from indicmt.pipeline.validation import validate

MIZO = "lus: {name: Mizo, script: Latn, family: sino-tibetan, sentence_marks: '.?!'"


@pytest.fixture
def registry(tmp_path):
    return Registry(tmp_path)


def write(registry, name, text):
    path = registry.workspace / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_covers_the_scheduled_languages_and_more(registry):
    scheduled = "as bn brx doi gu hi kn kok ks mai ml mni mr ne or pa sa sat sd ta te ur"
    assert set(f"en {scheduled} bho mag awa hne bra ur-Deva ks-Deva".split()) <= registry.languages.keys()


def test_built_in_rows_are_valid_and_in_their_script(registry):
    for language in registry.languages.values():
        assert validate(Language, asdict(language), language.code) == language
        assert regex.fullmatch(rf"\p{{scx={language.script}}}+", language.own_name)


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("hi", ["HI", "hin", "hin_Deva", "hi-IN", "hi_in", "hi-Deva-IN", "hindi", "हिन्दी"]),
        ("or", ["or", "ory_Orya", "Oriya"]),
        ("ur", ["urd_Arab", "ur-PK"]),
        ("ur-Deva", ["ur_deva", "urd_Deva", "ur-Deva-IN"]),
        ("mni", ["mni_Beng"]),
        ("hne", ["छत्तीसग\u095dी", "छत्तीसग\u0922\u093cी"]),
    ],
)
def test_spellings(registry, code, names):
    assert {registry.language(name).code for name in names} == {code}


@pytest.mark.parametrize("suffix", ["", "txt", "gz", "en-hi", "hi-Latn"])
def test_other_suffixes_are_no_language(registry, suffix):
    assert registry.find_language(suffix) is None


def test_every_pair_resolves_from_its_name(registry):
    for source, target in permutations(registry.languages.values(), 2):
        pair = registry.pair(f"{source.code}-{target.code}")
        assert (pair.source, pair.target) == (source, target)


@pytest.mark.parametrize("name", ["eng_Latn-bho_Deva", "EN-BHO", "en_bho", "en-IN-bho-IN", "English-Bhojpuri"])
def test_pair_spellings(registry, name):
    assert registry.pair(name).name == "en-bho"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("en-bhoj", "Unknown language 'bhoj'. Did you mean 'bho'"),
        ("ur-Deva-hnidi", "Unknown language 'hnidi'. Did you mean 'hindi'"),
        ("englsh-ur-Deva", "Unknown language 'englsh'"),
        ("hi-hin", "Hindi on both sides"),
        *((name, "is not a pair") for name in ["", "en", "en-", "ur-Deva"]),
    ],
)
def test_bad_pairs(registry, name, message):
    with pytest.raises(IndicMTError, match=message):
        registry.pair(name)


def test_the_workspace_adds_and_changes_languages(registry):
    write(registry, "pairs/languages.yaml", MIZO + ", aliases: [no, on]}\nhi: {sentence_marks: ।}")
    assert registry.pair("no-hin").name == "lus-hi"
    assert (registry.language("hi").sentence_marks, registry.language("hi").script) == ("।", "Deva")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MIZO.replace("script", "scirpt") + "}", "lus: Unknown key 'scirpt'. Did you mean 'script'"),
        ("lus: {name: Mizo}", "lus: 'script' is missing"),
        ("hi: {script: devanagari}", "hi: script should be an ISO 15924 code"),
        ("hi: {sentence_marks: ''}", "hi: sentence_marks should be punctuation"),
        ("hi: {aliases: hin}", "aliases should be a list"),
        ("hi: Hindi", "hi should hold keys with values"),
        (MIZO.replace("lus", "a/b") + "}", "BCP 47"),
        (MIZO + ", aliases: [hin]}", "'hin' names both hi and lus"),
    ],
)
def test_bad_languages(registry, text, message):
    write(registry, "pairs/languages.yaml", text)
    with pytest.raises(IndicMTError, match=rf"languages\.yaml.*{message}"):
        registry.language("en")


def test_the_default_system_is_the_pairs_own_or_the_closest_fit_of_families(registry):
    for name in "abcde":
        write(registry, f"configs/{name}.yaml", "extends: phrase")
    write(registry, "pairs/families.yaml", "germanic: {indo-aryan: a, any: b}\nany: {dravidian: c, any: e}")
    write(registry, "pairs/eng-mar.yml", "system: d")
    expected = {"en-hi": "a", "en-ta": "b", "hi-ta": "c", "en-mr": "d", "hi-en": "e"}
    assert {name: registry.system_name(registry.pair(name)) for name in expected} == expected


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("pairs/families.yaml", "germanik: {any: phrase}", "Did you mean 'germanic'"),
        ("pairs/families.yaml", "any: {any: frase}", "any.any: Unknown system 'frase'"),
        ("pairs/en-hi.yaml", "system: frase", "system: Unknown system 'frase'"),
        ("pairs/en-hi.yaml", "setings: {}", "Did you mean 'settings'"),
        ("pairs/en-hnd.yaml", "", "not named for a pair"),
        ("configs/phrase.yaml", "extends: frase", "extends: Unknown system"),
        ("configs/phrase.yaml", "extends: default", "extends phrase extends"),
        ("configs/default.yaml", "", "is taken"),
    ],
)
def test_bad_files_are_named(registry, name, text, message):
    write(registry, name, text)
    with pytest.raises(IndicMTError, match=message) as error:
        registry.layers(registry.pair("en-hi"))
    assert str(registry.workspace / name) in str(error.value)


def test_unknown_system(registry):
    with pytest.raises(IndicMTError, match="Did you mean 'phrase'"):
        registry.system_name(registry.pair("en-hi"), "phrse")


def test_naming_a_pair_and_its_system_imports_nothing_heavy(registry):
    script = """
import sys, pathlib
from indicmt.pipeline.registry import Registry
registry = Registry(pathlib.Path())
registry.system_name(registry.pair("en-bho"))
assert not {"pydantic", "numpy"} & set(sys.modules)
"""
    write(registry, "pairs/languages.yaml", "# only comments")
    assert subprocess.run([sys.executable, "-c", script], cwd=registry.workspace).returncode == 0
