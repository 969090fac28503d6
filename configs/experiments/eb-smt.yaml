description: The 24 systems of the English-Bhojpuri study (Ojha 2018).
pairs: en-bho
baseline: phrase 5-gram msd
settings:
  corpus.max_length: 80
  tune.method: mert
# The slow ones come first, so that no core idles at the end.
systems:
  tree-ud:
  tree-karaka:
  hiero:
    axes:
      lm.order: {4-gram: 4, 5-gram: 5}
  factored:
    settings:  # the study's one factor was the target's tag
      factors.language_models: [pos]
      factors.paths: []
    axes:
      lm.order: {4-gram: 4, 5-gram: 5}
      rules.reordering: &reordering
        distance: distance
        msd: msd-bidirectional-fe
        phrase-msd: phrase-msd-bidirectional-fe
        hier-mslr: hier-mslr-bidirectional-fe
  phrase:
    axes:
      lm.order: {3-gram: 3, 4-gram: 4, 5-gram: 5}
      rules.reordering: *reordering
