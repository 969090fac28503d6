# English in the order that Indian languages share: verb last, postpositions, modifiers before their noun.
# Labels and tags are those of Universal Dependencies. Of the rules that match a word, the last one wins.

slots:
  - before        # what precedes its head and no rule moves, such as the subject
  - modifier      # obliques, adverbials, and a noun's prepositional modifiers
  - object
  - attribute     # determiners, adjectives and compounds
  - negation
  - head
  - name          # the rest of a name or of a fixed expression, and a verb's particle
  - conjunct
  - postposition
  - auxiliary
  - marker        # infinitival "to"
  - after         # what follows its head and no rule moves, such as a relative clause
mirrored: [modifier, auxiliary, postposition]

patterns:
  negation: {label: advmod, form: [not, "n't", never]}
  predicate: {any: [{upos: [VERB, AUX]}, {has: {label: cop}}]}
  with subject: {has: {label: [nsubj, csubj, expl]}}
  set off: {starts: {form: [",", ":", ";", "-", "–", "—"]}}
  finite:
    any: [{is: with subject}, {xpos: [VBD, VBZ, VBP, MD]}]
    not: {has: {label: mark, form: to}, not: {has: {label: cop}}}

rules:
  - name: attribute stays
    match: {label: [det, amod, compound, nummod, "nmod:poss"], side: before}
    to: attribute
  - name: degree word stays
    match: {label: advmod, side: before, head: {upos: [ADJ, ADV, NUM]}}
    to: attribute
  - name: name stays
    match: {label: [flat, fixed, goeswith, compound, nummod], side: after}
    to: name
  - name: list stays
    match: {label: conj, not: [{upos: VERB}, {has: {label: [case, mark, cop, nsubj]}}, {head: {upos: VERB}}]}
    to: conjunct
  - name: apposition stays
    match: {label: appos, side: after}
    to: conjunct

  - name: object before verb
    match: {label: [obj, iobj, xcomp, ccomp], side: after}
    to: object
  - name: subject before verb
    match: {label: [nsubj, csubj], side: after, not: {label: csubj, is: finite}}
    to: object
  - name: adverbial before verb
    match: {label: [obl, advmod, advcl], side: after}
    to: modifier
  - name: modifier before noun
    match: {label: nmod, side: after, has: {label: case}}
    to: modifier
  - name: date stays
    match: {label: nmod, side: after, not: {has: {label: case}}}
    to: name
  - name: afterthought stays
    match: {label: [advcl, obl, nmod, advmod], side: after, is: set off}
    to: after
  - name: negation before verb
    match: {is: negation, head: {is: predicate}}
    to: negation
  - name: auxiliary after verb
    match: {label: [aux, cop]}
    to: auxiliary
  - name: postposition
    match: {label: case}
    to: postposition
  - name: possessive stays
    match: {form: ["'s", "'"], xpos: POS, side: after}
    to: name
  - name: marker after infinitive
    match: {label: mark, any: [{form: to}, {head: {xpos: VBG, not: {is: with subject}}}]}
    to: marker
