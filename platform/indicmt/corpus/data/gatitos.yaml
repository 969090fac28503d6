corpora:
  gatitos:
    description: GATITOS, translations of about 4,000 frequent English words and phrases.
    licence: CC BY 4.0
    non_commercial: false
    credit: >-
      Google Research; Jones et al. (2023), "BiLex Rx", arXiv:2303.15265.
    address: https://raw.githubusercontent.com/google-research/url-nlp/ec1cfc8ca7c1e26a59f122f4a2a5bb94910bfa15/gatitos
    files:
      - {path: en_as.tsv, language: en, role: lexicon, set: as, column: 1,
         sha256: 962900d95c8400eafdf18c18c2ce2eb87af609c73b1a7fec0d88eb39ef054f4d}
      - {path: en_as.tsv, language: as, role: lexicon, set: as, column: 2,
         sha256: 962900d95c8400eafdf18c18c2ce2eb87af609c73b1a7fec0d88eb39ef054f4d}
      - {path: en_awa.tsv, language: en, role: lexicon, set: awa, column: 1,
         sha256: affad1b55f65318547d3f93c761f4e3979190718daa827210cf7624ba2ea3b92}
      - {path: en_awa.tsv, language: awa, role: lexicon, set: awa, column: 2,
         sha256: affad1b55f65318547d3f93c761f4e3979190718daa827210cf7624ba2ea3b92}
      - {path: en_bho.tsv, language: en, role: lexicon, set: bho, column: 1,
         sha256: 0f63d02217a7482c45891384b2dbaa7105ec677e123b68ced0b8ad940de4ec65}
      - {path: en_bho.tsv, language: bho, role: lexicon, set: bho, column: 2,
         sha256: 0f63d02217a7482c45891384b2dbaa7105ec677e123b68ced0b8ad940de4ec65}
      - {path: en_brx.tsv, language: en, role: lexicon, set: brx, column: 1,
         sha256: 45fe2407a201844b55124c31725a2b645c520c6796153c9d821adb91003eefdf}
      - {path: en_brx.tsv, language: brx, role: lexicon, set: brx, column: 2,
         sha256: 45fe2407a201844b55124c31725a2b645c520c6796153c9d821adb91003eefdf}
      - {path: en_doi.tsv, language: en, role: lexicon, set: doi, column: 1,
         sha256: 10ab867883404f39715de70fffe1ec0a7491fabe414e573920680cdd4bcbc41c}
      - {path: en_doi.tsv, language: doi, role: lexicon, set: doi, column: 2,
         sha256: 10ab867883404f39715de70fffe1ec0a7491fabe414e573920680cdd4bcbc41c}
      - {path: en_hi.tsv, language: en, role: lexicon, set: hi, column: 1,
         sha256: bbc19386c6e1140a0949c1d98522d987c365ec2626956e5f51fb44eb9767eccb}
      - {path: en_hi.tsv, language: hi, role: lexicon, set: hi, column: 2,
         sha256: bbc19386c6e1140a0949c1d98522d987c365ec2626956e5f51fb44eb9767eccb}
      - {path: en_hne.tsv, language: en, role: lexicon, set: hne, column: 1,
         sha256: ff8013f917a2cc660951e83c3c0e58b0b73eaf02960f077409b2c445b1154898}
      - {path: en_hne.tsv, language: hne, role: lexicon, set: hne, column: 2,
         sha256: ff8013f917a2cc660951e83c3c0e58b0b73eaf02960f077409b2c445b1154898}
      - {path: en_ks.tsv, language: en, role: lexicon, set: ks, column: 1,
         sha256: 2fec7bb34b738c52845c84543304ac7817a82168385c82459ba519b91fb21cc2}
      - {path: en_ks.tsv, language: ks, role: lexicon, set: ks, column: 2,
         sha256: 2fec7bb34b738c52845c84543304ac7817a82168385c82459ba519b91fb21cc2}
      - {path: en_ks-Deva.tsv, language: en, role: lexicon, set: ks-deva, column: 1,
         sha256: 06d0e5cfc858d717d0281be23309c60f7781ab6fea5cd03d8f8d59e57b25e8c4}
      - {path: en_ks-Deva.tsv, language: ks-Deva, role: lexicon, set: ks-deva, column: 2,
         sha256: 06d0e5cfc858d717d0281be23309c60f7781ab6fea5cd03d8f8d59e57b25e8c4}
      - {path: en_mag.tsv, language: en, role: lexicon, set: mag, column: 1,
         sha256: 9f2ffa9e7943292359c7224421005087a6372eeb45c840ee237041cc25389a86}
      - {path: en_mag.tsv, language: mag, role: lexicon, set: mag, column: 2,
         sha256: 9f2ffa9e7943292359c7224421005087a6372eeb45c840ee237041cc25389a86}
      - {path: en_mai.tsv, language: en, role: lexicon, set: mai, column: 1,
         sha256: c7c27ada9dd1bdfedf92b521233fa61266e9888315c2cbc64db071cdc3d015c6}
      - {path: en_mai.tsv, language: mai, role: lexicon, set: mai, column: 2,
         sha256: c7c27ada9dd1bdfedf92b521233fa61266e9888315c2cbc64db071cdc3d015c6}
      - {path: en_mni-Mtei.tsv, language: en, role: lexicon, set: mni-mtei, column: 1,
         sha256: 50863be028dfae33262c67b93e7ee9548ae07c9351d13fab928c037e2e089e83}
      - {path: en_mni-Mtei.tsv, language: mni-Mtei, role: lexicon, set: mni-mtei, column: 2,
         sha256: 50863be028dfae33262c67b93e7ee9548ae07c9351d13fab928c037e2e089e83}
      - {path: en_sa.tsv, language: en, role: lexicon, set: sa, column: 1,
         sha256: c8892549aef67eaf04afb2780e9149e353d05c05bf363be53dd002f483e8cca3}
      - {path: en_sa.tsv, language: sa, role: lexicon, set: sa, column: 2,
         sha256: c8892549aef67eaf04afb2780e9149e353d05c05bf363be53dd002f483e8cca3}
      - {path: en_gom.tsv, language: en, role: lexicon, set: kok, column: 1,
         sha256: e3981e3897cd5f798b173a55709436074eec37f1db1c299c3c967bf66770321e}
      - {path: en_gom.tsv, language: kok, role: lexicon, set: kok, column: 2,
         sha256: e3981e3897cd5f798b173a55709436074eec37f1db1c299c3c967bf66770321e}
