"""What the parser sees of a state: after Zhang and Nivre (2011), with dependents' tags for their labels.

Roles: s0, s1 and s2 are the stack from its top, and b0 to b3 the buffer. `l` and `r` are a word's farthest left and
right dependents, `l2` and `r2` the next farthest, `e` the first word of its subtree, `p` and `n` its neighbours.
"""

from indicmt.engine.arrays import Ints, Longs, Records
from indicmt.engine.jit import inner, widen
from indicmt.syntax.parser_templates import bucket, compile_templates, fill_atoms

_ROLES = "s0 s1 s2 b0 b1 b2 b3 s0l s0l2 s0r s0r2 b0l b0l2 s1l s1r s0p s0n b0p b0e b0ep"
_NUMBERS = "distance attached headless s0lefts s0rights b0lefts s0ltags s0rtags b0ltags"
TEMPLATES = compile_templates(
    """
    s0.form+s0.tag s0.form s0.tag+attached b0.form+b0.tag b0.form b0.tag b1.form+b1.tag b1.form b1.tag b2.form b2.tag
    s0.form+s0.tag+b0.tag s0.tag+b0.form+b0.tag s0.form+b0.form s0.tag+b0.tag+attached s0.upos+b0.upos+attached
    s0.form+b0.upos s0.upos+b0.form s0.suffix+s0.tag+b0.upos s0.upos+b0.suffix+b0.tag
    s0.suffix+b0.suffix+s0.upos+b0.upos
    b0.tag+b1.tag b0.form+b1.form b0.tag+b1.form b0.form+b1.tag b0.tag+b1.tag+b2.tag b0.upos+b1.upos+b2.upos+b3.upos
    s0.tag+b0.tag+b1.tag s0.tag+b0.tag+b1.form s0.form+b0.tag+b1.tag s0.upos+b0.upos+b1.upos+b2.upos
    b0.tag+b1.form+b2.form
    s1.tag+s0.tag+b0.tag+attached s1.upos+s0.upos+b0.upos+attached s1.form+s0.upos+b0.upos s1.form s1.tag+attached
    s1.upos+s0.form+b0.upos s1.upos+s0.upos+b0.form s2.tag+s1.tag+s0.tag s2.upos+s1.upos+s0.upos+b0.upos
    s0.tag+s0l.tag+b0.tag s0.tag+s0r.tag+b0.tag s0.tag+b0.tag+b0l.tag
    s0l.form s0l.tag s0r.form s0r.tag b0l.form b0l.tag s0l2.form s0r2.form b0l2.form
    s0.tag+s0l.tag+s0l2.tag s0.tag+s0r.tag+s0r2.tag b0.tag+b0l.tag+b0l2.tag
    s0.form+b0l.form s0.tag+b0.upos+b0l.form s0.upos+b0.form+b0l.form s1.form+b0l.form s1.upos+s0.upos+b0l.form
    s0.upos+s0l.form+b0.upos s0l.form+b0l.form+s0.upos+b0.upos s0.upos+b0.upos+b0l2.form
    s0.upos+s0r.form+b0.tag s0r.form+b0.form s0.form+s0r.form+b0.upos s0r.form+s0r2.form+b0.tag
    s0.upos+s0r.form+b0.tag+b1.form s1r.form+s0r.form+s0.upos+b0.upos s1l.form+s1.upos+s0.upos+b0.upos
    s0.form+distance s0.tag+distance b0.form+distance b0.tag+distance s0.tag+b0.tag+distance
    s0.upos+s0n.form+b0.tag+distance
    s0.form+s0rights s0.tag+s0rights s0.form+s0lefts s0.tag+s0lefts b0.form+b0lefts b0.tag+b0lefts
    s0.tag+s0ltags+attached s0.tag+s0rtags b0.tag+b0ltags s0.form+s0rtags s0.upos+b0.upos+b0ltags
    s0.upos+b0.upos+s0ltags s0.upos+b0.upos+s0rtags
    s0p.tag+s0.tag+b0.tag s0.tag+s0n.tag+b0p.tag+b0.tag s0.upos+b0p.form+b0.upos s0n.form+b0.form
    b0e.form+b0ep.tag+s0.upos+b0.upos b0ep.form+b0e.tag+b0.upos
    headless+b0.tag+b1.upos headless+attached+s0.upos+b0.upos
    """,
    _ROLES,
    _NUMBERS,
)


@inner
def describe_state(states: Records, number: int, words: Ints, atoms: Longs) -> None:
    state = states[number]
    below = states[state.below]
    top, front, under = state.top, state.front, below.top
    s0, b0, edge = widen(top.word), widen(front.word), widen(front.start)
    roles = (
        *(s0, widen(under.word), widen(states[below.below].top.word), b0, b0 + 1, b0 + 2, b0 + 3),
        *(widen(top.left.outer), widen(top.left.second), widen(top.right.outer), widen(top.right.second)),
        *(widen(front.left.outer), widen(front.left.second), widen(under.left.outer), widen(under.right.outer)),
        *(s0 - 1, s0 + 1, b0 - 1, edge, edge - 1),
    )
    numbers = (
        *(bucket(b0 - s0), widen(top.attached), min(state.headless, 4)),
        *(widen(top.left.count), widen(top.right.count), widen(front.left.count)),
        *(top.left.tags, top.right.tags, front.left.tags),
    )
    fill_atoms(words, roles, numbers, atoms)
