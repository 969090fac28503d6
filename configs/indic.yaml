description: The default between Indian languages, on pieces of words.
extends: strong
settings:
  subword.source: bpe
  subword.target: bpe
  lm.order: 8
  search.distortion_limit: 10
