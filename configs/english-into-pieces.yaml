description: The default from English into a language of long words, with learnt reordering and pieces of words.
extends: indic
settings:
  reorder.rules: hindi
  reorder.learn: true
