"""Keeping negations, numbers with their units, and names: constraints on the search."""
