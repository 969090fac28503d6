extends: generic
slots: [before, adverbial, modifier, object, complement, attribute, negation, head, name, conjunct, predicate negation, auxiliary, postposition, after]
mirrored: [modifier, auxiliary, postposition]
patterns:
  finite: {has: {label: [nsubj, csubj, expl]}, not: {has: {label: mark, form: to}}}
  relative: {label: acl, is: finite}
rules:
  relative clause behind verb:
    match: {is: relative, side: after, head: {label: [obj, iobj, obl, nmod, xcomp], side: after}}
    to: grandparent
  finite clause stays: {match: {label: [ccomp, advcl], side: after, is: finite}, to: after}
  participle before noun: {match: {label: acl, side: after, not: {is: finite}}, to: modifier}
  verbal complement: {match: {label: xcomp, side: after}, to: complement}
  negation by copula: {match: {is: negation, head: {has: {label: cop}}}, to: predicate negation}
