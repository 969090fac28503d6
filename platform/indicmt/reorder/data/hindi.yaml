# The generic order, refined for Hindi and its relatives.
extends: generic

slots:
  - before
  - recipient           # an indirect object or a pronoun
  - modifier
  - object
  - complement          # "wants to go", "turns it into gold"
  - adverb
  - attribute
  - negation
  - head
  - name
  - conjunct
  - postposition
  - late negation       # between a predicate and its copula
  - auxiliary
  - marker
  - after

patterns:
  wh: {xpos: [WDT, WP, WP$, WRB]}
  question: {has: {form: "?"}}
  relative: {label: acl, any: [{label: "acl:relcl"}, {is: finite}], not: {has: {label: mark, form: to}}}
  explanation: {starts: {form: [":", ";", "-", "–", "—"]}}
  quantity:
    any:
      - upos: DET
      - form: [many, most, much, few, several]
      - form: [lot, lots, plenty, couple, bit, hundreds, thousands, millions, kind, kinds, type, types, sort, variety]
  moving:
    side: after
    any:
      - label: [obj, iobj, obl, nmod, xcomp, acl, advcl, advmod, amod, appos]
      - {label: conj, upos: [NOUN, PROPN]}
    not: {is: finite}

rules:
  # What trails a phrase stays behind when the phrase moves left.
  - name: relative clause behind verb
    match: {is: relative, side: after, head: {is: moving}}
    to: grandparent
  - name: aside behind verb
    match: {label: [acl, advcl, obl, nmod, advmod], side: after, is: set off, head: {is: moving}}
    to: grandparent
  - name: examples behind verb
    match:
      label: [nmod, appos]
      side: after
      any: [{has: {label: case, form: [such, including]}}, {is: explanation}]
      head: {is: moving}
    to: grandparent
  - name: clause behind verb
    match:
      label: [ccomp, advcl, conj, parataxis]
      side: after
      any: [{is: finite}, {label: parataxis}]
      head: {is: moving}
      not: {starts: {form: "("}}
    to: grandparent

  - name: participle before noun
    match: {label: acl, side: after, not: {is: relative}}
    to: modifier
  - name: adjective phrase before noun
    match: {label: amod, side: after, has: {label: obl}, not: {is: set off}}
    to: modifier
  - name: quantity stays first
    match: {label: nmod, side: after, has: {label: case, form: of}, head: {is: quantity}}
    to: name
  - name: finite clause stays
    match: {label: [ccomp, advcl], side: after, any: [{is: finite}, {not: [{xpos: VBG}, {has: {label: mark}}]}]}
    to: after
  - name: aside stays
    match: {side: after, any: [{label: [acl, nmod], is: set off}, {label: appos, is: explanation}]}
    to: after
  - name: preposition stays
    match: {label: case, any: [{form: [per, throughout, versus]}, {form: such, head: {is: set off}}]}
    to: before
  - name: time clause before verb
    match: {label: advcl, side: after, has: {label: mark, form: [before, after, than]}, not: {is: set off}}
    to: modifier
  - name: time marker after verb
    match: {label: mark, form: [before, after, than]}
    to: marker
  - name: verbs share a marker or auxiliary
    match:
      label: conj
      upos: VERB
      any: [{head: {has: {label: mark, form: to}}}, {xpos: [VBN, VBG], head: {upos: VERB, has: {label: aux}}}]
      not: {has: {label: [mark, nsubj, aux, cop]}}
    to: conjunct

  - name: recipient first
    match: {side: after, any: [{label: iobj}, {label: obj, upos: PRON}]}
    to: recipient
  - name: complement next to verb
    match: {side: after, any: [{label: xcomp}, {label: obl, has: {label: case, form: into}}]}
    to: complement
  - name: also next to verb
    match: {label: advmod, form: [also, too, either], head: {upos: VERB}}
    to: adverb
  - name: adverb leads predicate
    match:
      label: advmod
      form: [also, still, now, often, usually, always, then, however]
      side: before
      head: {upos: ADJ, has: {label: cop}}
    to: before
  - name: negation before copula
    match: {is: negation, head: {has: [{label: [cop, "aux:pass"]}, {label: aux, form: [can, ca, could]}]}}
    to: late negation
  - name: question word in place
    match: {label: [obj, obl, advmod], side: before, starts: {is: wh}, head: {is: question}}
    to: adverb
  - name: question marker stays first  # it translates as kyā
    match:
      label: aux
      form: [do, does, did, would]
      side: before
      head: {is: question, starts: {label: aux}}
    to: before
