"""Decoding: from source sentences to their best translations."""
