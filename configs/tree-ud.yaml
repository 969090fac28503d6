description: Tree-to-string rules over the source's Universal Dependencies trees, with phrase pairs to fall back on.
extends: phrase
settings:
  trees.scheme: ud
  search.algorithm: chart
