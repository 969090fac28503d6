# Manipuri and Devanagari Kashmiri are left out: stretches of them do not track the English in length.
corpora:
  nllb-seed:
    description: OLDI Seed 2.0, professional translations of 6,193 English Wikipedia sentences.
    licence: CC BY-SA 4.0
    non_commercial: false
    credit: >-
      NLLB Team et al. (2022), "No Language Left Behind", arXiv:2207.04672; Maillard et al. (2023),
      "Small Data, Big Impact"; Doumbouya et al. (2023); the Open Language Data Initiative.
    address: https://raw.githubusercontent.com/openlanguagedata/seed/45849676b869d0d724e43d33aa01ec8899ff62f7/seed
    files:
      - {path: eng_Latn, language: en, role: training,
         sha256: 55d30a333f99dbb44a9f5c3c3828d6e33ddf9d15040d5d8c985526c8be4577b1}
      - {path: bho_Deva, language: bho, role: training,
         sha256: 47244e99cd2b558f250cae196a13d9b36b0d971bb6a296d5221e4df278b48b3a}
      - {path: hne_Deva, language: hne, role: training,
         sha256: 9977f141964871e81d33ade39c893157e99e1f578140606de89bac6d09d4c198}
      - {path: kas_Arab, language: ks, role: training,
         sha256: e53ac06fcf36214743857de455126f468f90047facca5ace14eb89707597d672}
      - {path: mag_Deva, language: mag, role: training,
         sha256: 2f31e3d5350525af140b0fd35952afd2fbf9d5cfa8999199a0d8b12f36525690}
