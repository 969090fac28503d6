"""Choosing feature weights on k-best lists."""
