"""Script conversion, romanisation, and transliteration learnt from word pairs."""
