# These checksums are of renamed copies, whose counts of lines and words equal the publisher's.
corpora:
  flores-dev:
    description: The dev set of FLORES-200, for testing only. Do not re-host it as plain text.
    licence: CC BY-SA 4.0
    non_commercial: false
    credit: >-
      NLLB Team et al. (2022), "No Language Left Behind", arXiv:2207.04672; Goyal et al. (2022), FLORES-101.
    address: https://raw.githubusercontent.com/common-parallel-corpora/common-parallel-corpora/dbc2cd91df89c52dffe899efe7ea4dff63e172fc/data/common-parallel-corpora/flores-200-dev
    files:
      - {path: eng_Latn.dev, language: en, role: test,
         sha256: 51a25f527fd81f428b6933d85a2f5e5544af92aa82042c7fbf0c4120327fba0a}
      - {path: ben_Beng.dev, language: bn, role: test,
         sha256: aee7fe16ec08ee5997a1aeb85e6bba27072cbb108b193fa20ca9bfc084872f65}
      - {path: bho_Deva.dev, language: bho, role: test,
         sha256: 2f2f9f9306778764dd45759ca9839b4924232e5982fbf7a780e00895eda4e974}
      - {path: guj_Gujr.dev, language: gu, role: test,
         sha256: abc3811cd085e846fbd88d35d195cba36c9ad3363c7f57fa4d0ec9ff77a06d1a}
      - {path: hin_Deva.dev, language: hi, role: test,
         sha256: 639d0f659eb74c98bcb82d0946495a7041d894dcd2c20a10daac54da9a935e22}
      - {path: hne_Deva.dev, language: hne, role: test,
         sha256: 03608c632f3b844dbceaf6813f7e340ca18effe9f1a29de28695c64bf9232a38}
      - {path: kan_Knda.dev, language: kn, role: test,
         sha256: 0e2c7bf2c511ec746158ef04b3f483af4452b43214c815f5b3cff453e7825153}
      - {path: kas_Arab.dev, language: ks, role: test,
         sha256: 0d2964b707fce3e0b621e15575a5063cad4a34b5f048d2bb62bb14a7f2f5ec70}
      - {path: kas_Deva.dev, language: ks-Deva, role: test,
         sha256: 75350c1e634f1cea268a5042e3fe1a3c10a555bd71b0680b9cebd787ad479796}
      - {path: mag_Deva.dev, language: mag, role: test,
         sha256: 639e7d37a805f3ed68252f71b637ddef8ef74c589a5096fdaf780847e035180e}
      - {path: mai_Deva.dev, language: mai, role: test,
         sha256: da79826fc60a9e867f88f3c1a5faf8ee5c89786a04d503cd554a6433d89862d6}
      - {path: mal_Mlym.dev, language: ml, role: test,
         sha256: 07ec8e0a7826dfa129b19d3700ed3ad31560598b801982d4b926da25f8e0bffe}
      - {path: mar_Deva.dev, language: mr, role: test,
         sha256: 8bb0e07c3c252ba6cb01c86a7ded5683ea352fca0c72bb70d9a4ba7ae45eba59}
      - {path: mni_Beng.dev, language: mni, role: test,
         sha256: 43645126aff12e2aa52767543282abbf2a002da6188629c8e9c16f3fcf6fcd50}
      - {path: ory_Orya.dev, language: or, role: test,
         sha256: 5257b79e65d8ccbf669671d5f3150d04b438775bc383fa9d574dfdb2c7ee129b}
      - {path: pan_Guru.dev, language: pa, role: test,
         sha256: a0f7280160b828d4203ba09a7820d2bb8fa00bdb49ab98fb28a8364f163eabe6}
      - {path: san_Deva.dev, language: sa, role: test,
         sha256: 37230fd0d77121b0a93aa53c2abe75c6de6a1cb1ccc2bfd9da099243bb46846c}
      - {path: sat_Olck.dev, language: sat, role: test,
         sha256: 54c15601799837a6149ceb0cec7e4b3fa2a5996e69ced57f55a4665b1bcf4956}
      - {path: snd_Arab.dev, language: sd, role: test,
         sha256: 2748e02d981e8aba54c09f0b657782728fba7710208c323a9d05925caf34f6c6}
      - {path: tam_Taml.dev, language: ta, role: test,
         sha256: d3dd7b2de41f1e465aa6ec90e473bb0359fca968b66b7c9c271f251d9ffda48f}
      - {path: tel_Telu.dev, language: te, role: test,
         sha256: 40024058eed171da4519636d391c751778dab53a1f2448c1bb96c38d3c3c31bd}
      - {path: urd_Arab.dev, language: ur, role: test,
         sha256: 45cf79e338ff463151827988251fc41250b6bd57fdf904400d18f671b947abc2}
