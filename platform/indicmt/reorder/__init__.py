"""Putting English into the word order of the target language, before it is translated."""
