description: Phrase-based, from English reordered by generic rules for verb-final languages.
extends: phrase
settings:
  reorder.rules: generic
