description: The default into English from a language of long words, which it cuts into pieces.
extends: strong
settings:
  subword.source: bpe
  swaps.learn: true
  search.distortion_limit: 20
  factors.language_models: [class50, class200]
