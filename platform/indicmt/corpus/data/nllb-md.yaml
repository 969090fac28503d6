# A third party's copy of Meta's release, not compared with the original archives. The licence is Meta's.
corpora:
  nllb-md:
    description: NLLB Multi-Domain, professional translations of chat, news and health text.
    licence: CC BY-NC 4.0
    non_commercial: true
    credit: >-
      NLLB Team et al. (2022), "No Language Left Behind", arXiv:2207.04672.
    address: https://raw.githubusercontent.com/common-parallel-corpora/multitext-nllb-seed/a4df1efde1e7420b20dd253a473c93024e71f189/data/NLLB-MD
    files:
      - {path: chat/train.eng_Latn-bho_Deva.eng_Latn, language: en, role: training,
         sha256: 351bf4335574cc90768a4874f7a45518d189ed6afe37067cb571653efd428df3}
      - {path: chat/train.eng_Latn-bho_Deva.bho_Deva, language: bho, role: training,
         sha256: 571132fa808fe194b6136f0662f4ea2c2b088e99a71053725941e26e5c1c015d}
      - {path: news/train.eng_Latn-bho_Deva.eng_Latn, language: en, role: training,
         sha256: c18ec22d1775314ef715127008194d1c568ca274f054cabae3eba1df01667438}
      - {path: news/train.eng_Latn-bho_Deva.bho_Deva, language: bho, role: training,
         sha256: b9179d95390eae373d93960750ab954bee499577c8ec2c8ddbaf0a2543a41ced}
      - {path: health/train.eng_Latn-bho_Deva.eng_Latn, language: en, role: training,
         sha256: d65c6a425ca02f9644af04917b55988a557ef2c59fa9ffdcb1a35b6bf71ef51c}
      - {path: health/train.eng_Latn-bho_Deva.bho_Deva, language: bho, role: training,
         sha256: 9edc0db11b56c1981fbaea57b13ab590f63eb0ede7cf12f3366b2e72b0341f7f}
      - {path: chat/valid.eng_Latn-bho_Deva.eng_Latn, language: en, role: tuning,
         sha256: 7df89e97e7569e4cde5392e54d3c52549ba83a8978b2bed0274cd7d32f498c1b}
      - {path: chat/valid.eng_Latn-bho_Deva.bho_Deva, language: bho, role: tuning,
         sha256: 164ced58517de65692dad070fbc1e2fdd18153426a0829d13db8b5b1d4858e9d}
      - {path: news/valid.eng_Latn-bho_Deva.eng_Latn, language: en, role: tuning,
         sha256: 3882721e9e87c366987299f5f33c97de330087b4c02b571056869d1306031f46}
      - {path: news/valid.eng_Latn-bho_Deva.bho_Deva, language: bho, role: tuning,
         sha256: 764cfa53f5e1b700560177eb7d0c6f58c71c575bfc036b7a4867678a5a6c1a2b}
      - {path: health/valid.eng_Latn-bho_Deva.eng_Latn, language: en, role: tuning,
         sha256: 48ff8be10f739ef6690814defeb447b06122a59158bbc178738b9493c9269afe}
      - {path: health/valid.eng_Latn-bho_Deva.bho_Deva, language: bho, role: tuning,
         sha256: e5471c558e3e368109d0b0b27e4c96d9c132e16f5c746bc19dd294d92090133e}
      - {path: chat/test.eng_Latn-bho_Deva.eng_Latn, language: en, role: test,
         sha256: e11c2e64e74ca77b98ca1b60e79d722e935fa4a11065598459f3e17947b3b455}
      - {path: chat/test.eng_Latn-bho_Deva.bho_Deva, language: bho, role: test,
         sha256: 2b3d34361443b0b41e3e6be3fee229d32d816f15ecbe27aa487241a2261a7ff7}
      - {path: news/test.eng_Latn-bho_Deva.eng_Latn, language: en, role: test,
         sha256: 6f1903d54601604d88f13d686fd42d1588ae098b4a669a349040cdc847ddfc01}
      - {path: news/test.eng_Latn-bho_Deva.bho_Deva, language: bho, role: test,
         sha256: ee773b0b5993a3c4dd5b057ceacda8298456b0cd6244d9f265678e870e027aa7}
      - {path: health/test.eng_Latn-bho_Deva.eng_Latn, language: en, role: test,
         sha256: 38eb953c22c83e02643b6fb9b076f961ba92244cdf95feedfbc79f075ec223a7}
      - {path: health/test.eng_Latn-bho_Deva.bho_Deva, language: bho, role: test,
         sha256: 56336f4de81c95c52d977ef904d256f789239cfad41b5419610d6e535d773265}
