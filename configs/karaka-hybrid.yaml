description: Hindi to English, with chunks put in order by their kārakas. It needs a Hindi parser and chunker.
extends: phrase
settings:
  hybrid.rules: karaka
