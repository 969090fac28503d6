description: The default between Indian languages, on pieces of words, with learnt swaps and classes.
extends: strong
settings:
  subword.source: bpe
  subword.target: bpe
  lm.order: 8
  swaps.learn: true
  search.distortion_limit: 12
  factors.language_models: [class50, class200]
  factors.order: 7
