corpora:
  indowordnet:
    description: Hindi translations of 26,000 English words and phrases, from IndoWordNet.
    licence: CC BY-NC-SA 4.0
    non_commercial: true
    credit: >-
      Pushpak Bhattacharyya (2010), "IndoWordNet", LREC; CFILT, IIT Bombay.
    address: https://raw.githubusercontent.com/cfiltnlp/IWN-WordLists/c86d92a93726bed05823a194867923cce40fb03a/bilingual
    files:
      - {path: English-Hindi/adj.txt, language: en, role: lexicon, layout: dictionary, column: 1,
         sha256: 4db0e06fd6200541e4ef1ff4c0d33140722ee19c2eb8a8222af40dc92bfd52dc}
      - {path: English-Hindi/adj.txt, language: hi, role: lexicon, layout: dictionary, column: 2,
         sha256: 4db0e06fd6200541e4ef1ff4c0d33140722ee19c2eb8a8222af40dc92bfd52dc}
      - {path: English-Hindi/adv.txt, language: en, role: lexicon, layout: dictionary, column: 1,
         sha256: 6ac986d71de3597bc80e6e3b213d4cff9a69c482b915453ca53a7407da51cec2}
      - {path: English-Hindi/adv.txt, language: hi, role: lexicon, layout: dictionary, column: 2,
         sha256: 6ac986d71de3597bc80e6e3b213d4cff9a69c482b915453ca53a7407da51cec2}
      - {path: English-Hindi/noun.txt, language: en, role: lexicon, layout: dictionary, column: 1,
         sha256: e34843f83379e25492b78d9ee11c2aab53bc89e3dba501fb9b0a1cff39fc615a}
      - {path: English-Hindi/noun.txt, language: hi, role: lexicon, layout: dictionary, column: 2,
         sha256: e34843f83379e25492b78d9ee11c2aab53bc89e3dba501fb9b0a1cff39fc615a}
      - {path: English-Hindi/verb.txt, language: en, role: lexicon, layout: dictionary, column: 1,
         sha256: ff6fd6f3eeab3a029503d51fc45f87db8979ec8bf9cad0d60867a4766764510d}
      - {path: English-Hindi/verb.txt, language: hi, role: lexicon, layout: dictionary, column: 2,
         sha256: ff6fd6f3eeab3a029503d51fc45f87db8979ec8bf9cad0d60867a4766764510d}
