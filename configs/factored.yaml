description: Phrase-based, with language models of the target's tags and word classes, and stems for unseen words.
extends: phrase
settings:
  factors.language_models: [pos, class200]
  factors.paths:
    - translate: [stem -> surface]
