description: The parts that pay for every pair of families. The recipes behind `default` extend it.
extends: phrase
settings:
  rules.reordering: hier-mslr-bidirectional-fe
  mix.weigh: true
  mix.folders: true
