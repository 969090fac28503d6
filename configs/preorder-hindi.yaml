description: Phrase-based, from English reordered by rules tuned for Hindi and its relatives.
extends: phrase
settings:
  reorder.rules: hindi
