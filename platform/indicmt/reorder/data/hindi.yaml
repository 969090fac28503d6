# The generic order, refined for Hindi and its relatives.
extends: generic

slots:
  - before
  - subject
  - adverbial
  - modifier
  - object
  - complement
  - adverb
  - question
  - attribute
  - negation
  - head
  - name
  - conjunct
  - predicate negation
  - auxiliary
  - postposition
  - after
mirrored: [modifier, auxiliary, postposition]

patterns:
  wh: {xpos: [WDT, WP, WP$, WRB]}
  relative: {label: acl, side: after, is: finite}
  question: {has: {form: "?"}}

rules:
  - name: relative clause behind verb
    match: {is: relative, head: {label: [obj, iobj, obl, nmod, xcomp], side: after}}
    to: grandparent
  - name: finite clause stays
    match: {label: [ccomp, advcl], side: after, is: finite}
    to: after
  - name: participle before noun
    match: {label: acl, side: after, not: {is: finite}}
    to: modifier
  - name: complement next to verb
    match: {label: xcomp, side: after}
    to: complement
  - name: negation before copula
    match: {is: negation, head: {has: {label: cop}}}
    to: predicate negation
  - name: question word in place
    match: {label: [obj, obl, advmod], side: before, starts: {is: wh}, head: {is: question}}
    to: question
