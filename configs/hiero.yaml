description: Hierarchical, with rules that reorder the translations of up to two gaps, and a chart search.
extends: phrase
settings:
  rules.max_gaps: 2
  search.algorithm: chart
