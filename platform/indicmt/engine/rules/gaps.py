"""The symbols that stand among the words of hierarchical and tree rules.

On the source side, GAP + label is a gap for a span with that label, and a last symbol HEAD + label says that the rule's
whole span must have it. On the target side, GAP + k takes the translation of the k-th source gap from the left.
Link positions count gaps, but links join words only.
"""

GAP = 1 << 30  # beyond every word's id
HEAD = GAP + (1 << 29)
ANY = 0  # the label that every span has
