from hypothesis import given
from hypothesis import strategies as st

from indicmt.moses.escaping import escape, unescape


def test_reserved_characters_take_the_escapes_of_moses():
    assert escape("&|<>'\"[]क") == "&amp;&#124;&lt;&gt;&apos;&quot;&#91;&#93;क"


@given(st.lists(st.sampled_from(["&", "amp;", "lt;", "bar;", "#124;", "|", "<", "a"])).map("".join))
def test_unescaping_undoes_escaping(word):
    assert unescape(escape(word)) == word
