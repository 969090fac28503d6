description: Phrase-based, with guesses and transliterations for unknown words and names.
extends: phrase
settings:
  unknown.method: guess
