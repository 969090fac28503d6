"""Dependency trees for tests: a list of heads, with -1 for the root."""

from hypothesis import strategies


@strategies.composite
def random_trees(draw):
    order = draw(strategies.permutations(range(draw(strategies.integers(1, 12)))))
    heads = [-1] * len(order)
    for rank, word in enumerate(order[1:], 1):
        heads[word] = draw(strategies.sampled_from(order[:rank]))
    return heads


def ancestors(heads, word):
    """From the word's head up. In a tree they end in -1."""
    found = [heads[word]]
    while found[-1] != -1 and len(found) <= len(heads):
        found.append(heads[found[-1]])
    return found


def is_projective_tree(heads):
    return heads.count(-1) == 1 and all(
        ancestors(heads, word)[-1] == -1
        and all(head in ancestors(heads, between) for between in range(min(word, head) + 1, max(word, head)))
        for word, head in enumerate(heads)
    )
