corpora:
  bhltr:
    description: 4,500 tokenised Bhojpuri sentences of news and non-fiction, from the tagged part of BHLTR.
    licence: CC BY-NC-SA 4.0
    non_commercial: true
    credit: >-
      Atul Kr. Ojha (2019), "English-Bhojpuri SMT System: Insights from the Karaka Model", arXiv:1905.02239.
    address: https://raw.githubusercontent.com/shashwatup9k/bho-resources/bf169a202bd1d217f2b31222c01b99aacd0b2235/mono-bho-corpus
    files:
      - {path: pos-annotated/pos-tagged.bho, language: bho, role: monolingual, layout: vertical,
         sha256: 9601818b01e609fd81ab5ea7e2a3b701e7d02a5705be74ba734ee904e5f8baa8}
