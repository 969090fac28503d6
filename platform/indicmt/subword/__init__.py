"""Units smaller than words: syllables, BPE pieces, morphs and stems."""
