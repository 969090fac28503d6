"""Candidates for the words that a phrase table cannot translate."""
