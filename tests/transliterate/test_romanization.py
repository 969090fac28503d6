import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt import IndicMTError
from indicmt.transliterate.brahmi import BRAHMI
from indicmt.transliterate.letters import block
from indicmt.transliterate.romanization import SCHEMES, deromanizer, romanizer


@pytest.mark.parametrize(
    ("script", "native", "iso", "itrans"),
    [
        ("Deva", "कृष्ण ज्ञान हँसी", "kr̥ṣṇa jñāna ham̐sī", "kR^iShNa j~naana ha.Nsii"),
        ("Deva", "ज़रा पढ़ो", "zarā paṛhō", "zaraa pa.Dho"),
        ("Deva", "कइ कै वाक्हरि", "ka:i kai vāk:hari", "ka_i kai vaak_hari"),
        ("Beng", "সময় উৎসব", "samaẏa utsaba", "samaYa utsaba"),
        ("Guru", "ਪੰਜਾਬ ਪੱਕਾ", "paṁjāba pakkā", "paMjaaba pakkaa"),
        ("Taml", "தமிழ் வெற்றி அஃது", "tamiḻ veṟṟi aḵtu", "tamizh veRRi aHtu"),
        ("Mlym", "അവൻ കേരളം എന്ന്", "avan kēraḷaṁ enn", "avan kEraLaM enn"),
    ],
)
def test_both_ways(script, native, iso, itrans):
    native = unicodedata.normalize("NFC", native)
    for scheme, latin in zip(SCHEMES, (iso, itrans), strict=True):
        assert romanizer(scheme, script)(native) == latin
        assert deromanizer(scheme, script)(latin) == native


def test_other_spellings_are_read():
    assert deromanizer("itrans", "Deva")("rAma xamA sa.nta |") == "राम क्षमा संत ।"
    assert deromanizer("iso15919", "Deva")("Rāma RĀMA ra\u0304ma: 12") == "राम राम राम: 12"


def test_spans_and_other_scripts_stay():
    kept = "www.example.com/घर <b> {name} ঘর"
    assert romanizer("itrans", "Deva")(f"घर {kept}") == f"ghara {kept}"
    assert deromanizer("itrans", "Deva")(f"ghara {kept}") == f"घर {kept}"


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("script", sorted(BRAHMI))
def test_every_letter_is_romanised(scheme, script):
    letters = [letter for letter in map(chr, block(script)) if unicodedata.category(letter)[0] in "LM"]
    output = romanizer(scheme, script)(" ".join(chr(block(script)[0x15]) + letter for letter in letters))
    assert not [letter for letter in output if "\u0900" <= letter <= "\u0d7f"]


SYLLABLES = st.sampled_from("अआइईउएऐओऋ") | st.builds(
    str.__add__, st.sampled_from("कखगचछजञटडणतनपयरलवशषसह"), st.sampled_from(["", *"ािीुूृेैोौॉं्"])
)


@pytest.mark.parametrize("scheme", SCHEMES)
@given(st.lists(st.lists(SYLLABLES, min_size=1, max_size=5).map("".join), min_size=10).map(" ".join))
def test_devanagari_comes_back(scheme, text):
    assert deromanizer(scheme, "Deva")(romanizer(scheme, "Deva")(text)) == text


def test_refusals():
    with pytest.raises(IndicMTError, match="Did you mean 'itrans'"):
        romanizer("itrns", "Deva")
    with pytest.raises(IndicMTError, match="Cannot convert the script Arab"):
        deromanizer("itrans", "Arab")
