recipes:
  en-bho:
    description: English-Bhojpuri. NLLB Seed and Multi-Domain, with lexicons, Bhojpuri text, Hindi and Magahi.
    pair: en-bho
    corpora: [nllb-seed, nllb-md]
    tune_lines: 500
    further: {gatitos: [bho, hi, mag], indowordnet: [hi], nllb-seed: [mag], bhltr: [bho]}
  en-bho-plain:
    description: English-Bhojpuri, the benchmark's data. NLLB Seed and NLLB Multi-Domain.
    pair: en-bho
    corpora: [nllb-seed, nllb-md]
    tune_lines: 500
  en-bho-commercial:
    description: English-Bhojpuri without non-commercial data. NLLB Seed and the GATITOS lexicon.
    pair: en-bho
    corpora: [nllb-seed, gatitos]
