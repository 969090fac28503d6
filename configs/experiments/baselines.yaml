description: Every built-in system against the plain phrase recipe, on each pair to which it applies.
seeds: [1, 2, 3]
baseline: phrase
systems:
  phrase:
  phrase-translit:
  subword:
  hiero:
  factored:
  preorder-generic: {pairs: en-*}
  preorder-hindi: {pairs: en-*}
  preorder-learned: {pairs: en-*}
  tree-ud: {pairs: en-*}
  tree-karaka: {pairs: en-*}
  karaka-hybrid: {pairs: hi-en}
