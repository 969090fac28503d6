description: The default between Indian languages, on pieces of words, with models of their classes.
extends: strong
settings:
  subword.source: bpe
  subword.target: bpe
  lm.order: 8
  search.distortion_limit: 10
  factors.language_models: [class50, class200]
  factors.order: 7
