# The English is the first of four references. The training sets are not listed, for want of their checksums.
corpora:
  jhu-indic:
    description: Crowd translations of Wikipedia sentences into English, and noisy dictionaries.
    licence: CC BY-SA 3.0
    non_commercial: false
    credit: >-
      Post, Callison-Burch and Osborne (2012), "Constructing Parallel Corpora for Six Indian Languages
      via Crowdsourcing".
    address: https://raw.githubusercontent.com/joshua-decoder/indian-parallel-corpora/a2cd1a99a4f2dbf3a15fffce8182162cd27c1b7b
    files:
      - {path: bn-en/dev.bn-en.bn, language: bn, role: tuning, set: bn,
         sha256: 66a94e35361d9e057fa76f744742741d2d85ff3bfec55b420e118010aa6afd0b}
      - {path: bn-en/dev.bn-en.en.0, language: en, role: tuning, set: bn,
         sha256: f79323adda775507a7d52647f303548b4a09f5750b474baee0f16b2ce88188ae}
      - {path: bn-en/test.bn-en.bn, language: bn, role: test, set: bn,
         sha256: b1c5912919da2506c6069d0f7279e3d72d6e0d9e4dbeff5fba0914a46f894deb}
      - {path: bn-en/test.bn-en.en.0, language: en, role: test, set: bn,
         sha256: f77fbf0f05b4fadefdc89922eb7e4bfe0304a55b9771450ab3f810efba3abedb}
      - {path: bn-en/dict.bn-en.bn, language: bn, role: lexicon, set: bn,
         sha256: c70f6d1fa538a5c03297ec20e35337177a4e5fa3694c296cf1327905645ece84}
      - {path: bn-en/dict.bn-en.en, language: en, role: lexicon, set: bn,
         sha256: 48f81fff838de1ee7fbfe3add38862146f2f97c2d952414efb4a56d46bc69c71}
      - {path: hi-en/dev.hi-en.hi, language: hi, role: tuning, set: hi,
         sha256: 6a121b37919e136f55144da57baa19f64cb3fb302f3e1b14407885a049378c60}
      - {path: hi-en/dev.hi-en.en.0, language: en, role: tuning, set: hi,
         sha256: 6ad7e0fdeceba61bfa317504e5b9d8b3fa6ff5dcce40a8ac3d4180259e1ae501}
      - {path: hi-en/test.hi-en.hi, language: hi, role: test, set: hi,
         sha256: 0417dd005a1f91191add8c6733d9f4c14bf656ee8dc0bf0ca274b31a43b02e15}
      - {path: hi-en/test.hi-en.en.0, language: en, role: test, set: hi,
         sha256: b086cb6d57de27dece568aed0d3aeaa404babf6530045378e76b420f1195033e}
      - {path: ml-en/dev.ml-en.ml, language: ml, role: tuning, set: ml,
         sha256: 39d6eb0d5721a7796ed61d696f65c0bc423d39de9c092566607c33126bea435b}
      - {path: ml-en/dev.ml-en.en.0, language: en, role: tuning, set: ml,
         sha256: d2d07b798811c1e7f1071944270d9bd183e205b4d18e201f9ce8c5236c9ef75a}
      - {path: ml-en/test.ml-en.ml, language: ml, role: test, set: ml,
         sha256: ad0cf2856e1142550d6fd52210af45900f5f0b59cf3ef16735b516d6a5835dd3}
      - {path: ml-en/test.ml-en.en.0, language: en, role: test, set: ml,
         sha256: ffe4369eb5e595cea2132e613a2c76a4a2c8f7c2d865fae84ad9733119bbf0fe}
      - {path: ta-en/dev.ta-en.ta, language: ta, role: tuning, set: ta,
         sha256: ccfc0ff6d323cdd31bbda7c86485cf31c826d5e1e5f8087a4b7ebc2740518055}
      - {path: ta-en/dev.ta-en.en.0, language: en, role: tuning, set: ta,
         sha256: 3c22bd594421656baa72bc82a77612705168d6158bb43021e81e69356136c8b4}
      - {path: ta-en/test.ta-en.ta, language: ta, role: test, set: ta,
         sha256: d45129c1a9e0a6ef3a1e9913a898952dc14f842f295f4ce43336c6d71d52a5e7}
      - {path: ta-en/test.ta-en.en.0, language: en, role: test, set: ta,
         sha256: 16537bd2a13edfe90e562f57432206483e537be28588cc49df71b4811d16bedd}
      - {path: ta-en/dict.ta-en.ta, language: ta, role: lexicon, set: ta,
         sha256: bd19fdad9d35dc2bb3eff4f5340b84d2e0671ce9a09758d9e5b43ccfc082980a}
      - {path: ta-en/dict.ta-en.en, language: en, role: lexicon, set: ta,
         sha256: 7f764a8d17f3ed87d927d8a84654f05a64d2b08b3a8bbb9a88fe4213b0bbe278}
      - {path: te-en/dev.te-en.te, language: te, role: tuning, set: te,
         sha256: 389bc85083cc74c17d157d41b391d27fc5cc1bc71d50ba50ee8c1e623daa9da3}
      - {path: te-en/dev.te-en.en.0, language: en, role: tuning, set: te,
         sha256: 5a068ea5e74de378d98728c3b35e8abf4a9e248267fbf6e81b53795a7d710587}
      - {path: te-en/test.te-en.te, language: te, role: test, set: te,
         sha256: d14a9bbcb934175c9e16170ff008de40874017a68c01ea1579e16d4580a68d88}
      - {path: te-en/test.te-en.en.0, language: en, role: test, set: te,
         sha256: caecd0e15461f5f7716360056be6efcdddec13b735410c0daa6df3d07de8c28d}
      - {path: te-en/dict.te-en.te, language: te, role: lexicon, set: te,
         sha256: 9bddb5e566fc80a4d3493d12ff953481e11e498c737417af2993fcfa20d1fa6c}
      - {path: te-en/dict.te-en.en, language: en, role: lexicon, set: te,
         sha256: d0bca31d71d3fbefafa9fdd33a99c73e72c19e23b23b8e59a4c592306965f241}
      - {path: ur-en/dev.ur-en.ur, language: ur, role: tuning, set: ur,
         sha256: f8a2ed6f7b92d6f3fd5fb84dcdd9ef5cea836f8bb6e269149203a69af44fef26}
      - {path: ur-en/dev.ur-en.en.0, language: en, role: tuning, set: ur,
         sha256: c11c46897b81ab737a3c64902078693d8e8269a66fef53b07fe94ed48caf04cc}
      - {path: ur-en/test.ur-en.ur, language: ur, role: test, set: ur,
         sha256: 6e999ef5f8d4e4868cb8f4950b95ff34972f78dcbb8948a35d07f1d728687ede}
      - {path: ur-en/test.ur-en.en.0, language: en, role: test, set: ur,
         sha256: f1076d62498ae4b136d62771dac57890cd6e29467b47c7ca09c5878a18cd9dd5}
      - {path: ur-en/dict.ur-en.ur, language: ur, role: lexicon, set: ur,
         sha256: f6ea6d256cfbbcd6283f25875c6bd9e258c3ae47ecd5de7954a15d877d87fa51}
      - {path: ur-en/dict.ur-en.en, language: en, role: lexicon, set: ur,
         sha256: 294781a9c58ba2782ff2a6f77d89444be66e240a35585100d925d5aadcb2e29b}
