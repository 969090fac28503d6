description: Phrase-based, from English reordered as learnt from the pair's own word alignments.
extends: phrase
settings:
  reorder.rules: hindi
  reorder.learn: true
