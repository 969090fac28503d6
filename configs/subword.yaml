description: Phrase-based, on pieces of words, for related languages and rich morphology.
extends: phrase
settings:
  subword.source: bpe
  subword.target: bpe
  lm.order: 8
  search.distortion_limit: 10
  tune.max_rounds: 8
