# English in the order that Indian languages share: verb last, postpositions, modifiers before their noun.
# Labels and tags are those of Universal Dependencies. Of the rules that match a word, the last one wins.

slots:
  - before       # whatever precedes its head and no rule moves, such as the subject
  - modifier     # obliques, adverbials and a noun's prepositional modifiers
  - object
  - attribute    # determiners, adjectives and compounds
  - negation
  - head
  - name         # the rest of a name or a fixed expression, and a verb's particle
  - conjunct
  - auxiliary
  - postposition
  - after        # whatever follows its head and no rule moves, such as a relative clause
mirrored: [modifier, auxiliary, postposition]

patterns:
  negation: {label: advmod, form: [not, "n't", never]}
  nominal: {upos: [NOUN, PROPN, PRON, NUM, SYM]}
  clause: {has: {label: [nsubj, csubj, cop, aux, expl]}}

rules:
  attributes stay: {match: {label: [det, amod, compound, nummod, "nmod:poss"], side: before}, to: attribute}
  degree words stay: {match: {label: advmod, side: before, head: {upos: [ADJ, ADV, NUM]}}, to: attribute}
  names stay: {match: {label: [flat, fixed, goeswith, compound, nummod], side: after}, to: name}
  conjuncts stay:
    match: {label: [conj, appos], not: [{is: clause}, {has: {label: [case, mark]}}, {head: {upos: VERB}}]}
    to: conjunct

  object before verb: {match: {label: [obj, iobj, xcomp, ccomp], side: after}, to: object}
  subject before verb: {match: {label: [nsubj], side: after}, to: object}
  adverbial before verb: {match: {label: [obl, advmod, advcl], side: after}, to: modifier}
  modifier before noun: {match: {label: nmod, side: after}, to: modifier}
  negation by verb: {match: {is: negation, head: {any: [{upos: [VERB, AUX]}, {is: clause}]}}, to: negation}
  auxiliary after verb: {match: {label: [aux, cop]}, to: auxiliary}
  postposition: {match: {label: case}, to: postposition}
  infinitive marker: {match: {label: mark, any: [{form: to}, {head: {xpos: VBG, not: {is: clause}}}]}, to: postposition}
