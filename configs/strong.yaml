description: The parts that pay for every pair of families. The recipes behind `default` extend it.
extends: phrase
settings:
  rules.reordering: hier-mslr-bidirectional-fe
  mix.weigh: true
  mix.folders: true
  meaning: {negations: true, amounts: true, names: true}
