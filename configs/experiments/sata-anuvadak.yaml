description: S1 to S4 of Śata-Anuvādak (Kunchukuttan et al. 2014).
baseline: S1
settings:
  lm.order: 5
  tune.method: mert
  tune.kbest: 100
  tune.max_rounds: 25
systems:
  S1:  # the baseline; without the setting, a small corpus would get S4's conversion
    system: phrase
    settings: {unknown.method: copy}
  S2:  # English reordered by generic rules
    system: preorder-generic
    pairs: en-*
  S3:  # and by rules tuned for Hindi
    system: preorder-hindi
    pairs: en-*
  S4:  # untranslated words converted into the target's script
    system: phrase
    settings: {unknown.method: convert}
    scripts: different-brahmi
