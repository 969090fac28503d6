"""The mark that shows where words begin among pieces."""

BOUNDARY = "\N{LOWER ONE EIGHTH BLOCK}"  # as in sentencepiece
