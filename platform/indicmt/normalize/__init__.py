"""The text layer: Unicode normalisation, tokens, sentences, casing and protected spans."""
