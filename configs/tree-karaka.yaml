description: Tree-to-string rules over the source's Pāṇinian (kāraka) trees, with phrase pairs to fall back on.
extends: tree-ud
settings:
  trees.scheme: karaka
