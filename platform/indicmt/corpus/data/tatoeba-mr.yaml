# A third party's copy of the manythings.org export of 2021-01-24.
corpora:
  tatoeba-mr:
    description: 41,028 short everyday sentences from Tatoeba, with many near-copies.
    licence: CC BY 2.0 FR
    non_commercial: false
    credit: >-
      The contributors of tatoeba.org, whom the third column of mar.txt names; www.manythings.org/anki.
    address: https://raw.githubusercontent.com/vsjadhav/Machine_Translation_withNN/05213e37e311738937f0ffcfdad609ef5f9ffe4e
    files:
      - {path: mar-eng.zip, language: en, role: training, member: mar.txt, column: 1,
         sha256: 91af991e1dc0fc5f6bc5e4138dd3b3bf2b4d5e5cd649bf35a843d7ee13984ed2}
      - {path: mar-eng.zip, language: mr, role: training, member: mar.txt, column: 2,
         sha256: 91af991e1dc0fc5f6bc5e4138dd3b3bf2b4d5e5cd649bf35a843d7ee13984ed2}
