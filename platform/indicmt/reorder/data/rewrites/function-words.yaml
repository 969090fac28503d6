# Negation in two parts, no words that the targets lack, and one spelling for each of the rest.
# The indefinite article stays: it is often translated, and dropping it costs BLEU.
extends: negation

rules:
  - {name: do support, match: {label: aux, form: [do, does], head: {has: {form: [not, "n't"]}}}, form: ""}
  - {name: definite article, match: {form: the, label: det}, form: ""}
  - {name: empty there, match: {form: there, label: expl}, form: ""}
  - {name: genitive, match: {form: ["'s", "'"], xpos: POS}, form: of}
  - {name: not, match: {form: "n't"}, form: not}
  - {name: is, match: {form: "'s", xpos: VBZ}, form: is}
  - {name: am, match: {form: "'m"}, form: am}
  - {name: are, match: {form: "'re"}, form: are}
  - {name: have, match: {form: "'ve"}, form: have}
  - {name: will, match: {form: ["'ll", wo], xpos: MD}, form: will}
  - {name: can, match: {form: ca, xpos: MD}, form: can}
  - {name: a, match: {form: an, label: det}, form: a}
