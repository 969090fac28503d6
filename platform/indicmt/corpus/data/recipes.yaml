recipes:
  en-bho:
    description: English-Bhojpuri, the benchmark's data. NLLB Seed and NLLB Multi-Domain.
    pair: en-bho
    corpora: [nllb-seed, nllb-md]
    tune_lines: 500
  en-bho-commercial:
    description: English-Bhojpuri without non-commercial data. NLLB Seed and the GATITOS lexicon.
    pair: en-bho
    corpora: [nllb-seed, gatitos]
