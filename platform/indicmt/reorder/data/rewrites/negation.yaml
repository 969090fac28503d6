# "I have no money" becomes "I have any money not": Indian languages negate the verb, not the noun.
patterns:
  clause:
    any:
      - {has: {label: [nsubj, csubj, cop, expl]}}
      - {upos: VERB, label: [root, conj, advcl, ccomp, parataxis]}

rules:
  - name: no X
    match:
      form: "no"
      label: det
      not:
        - {head: {has: {label: case, form: [with, for]}}}  # "left with no money"
        - {next: {form: [".", <number>]}}  # "room No 4"
    form: any
    add: &not {form: not, label: advmod, upos: PART, xpos: RB}
    host: {is: clause}
  - {name: nothing, match: {form: nothing}, form: anything, add: *not, host: {is: clause}}
  - {name: nobody, match: {form: nobody}, form: anybody, add: *not, host: {is: clause}}
  - {name: none, match: {form: none}, form: any, add: *not, host: {is: clause}}
