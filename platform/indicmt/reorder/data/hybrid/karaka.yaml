# Hindi chunks in English order, by their kārakas (after Gupta and Chatterjee).
# Labels and tags are those of the Hindi Dependency Treebank.

# The rules take a sentence if one of its words matches this: a verb with a kāraka that English puts after it.
covers: {xpos: VM, has: {is: karaka}}

# For the build's count. A sentence has the first type that one of its words matches, and else is declarative.
types:
  interrogative: {any: [{is: interrogative}, {form: "?"}]}
  negative: {is: negative}

# English words that the search may write for these words, beside the table's. Of the offers that match, the last wins.
offers:
  - {name: instrument, match: {is: postposition, head: {label: k3}}, words: [with, by, from, to]}
  - {name: source, match: {is: postposition, head: {label: k5}}, words: [from]}
  - {name: beneficiary, match: {is: postposition, head: {label: [k4, rt]}}, words: [for, to]}
  - {name: place, match: {is: postposition, head: {label: [k7p, k7t]}}, words: [at, "on", in]}
  - {name: yes-no question, match: {form: क्या, head: {starts: {form: क्या}}}, words: [do, does, did]}

clauses:
  marks: [।, "?", '"', "'", (, )]
  openers: [और, या, लेकिन, कि, क्योंकि, तो, तब, इसलिए, जो, जिस, जिसे, जिसने, जिससे]
  # What the parser sees in place of words that are rare in news. The first expression that matches a whole word counts.
  stand-ins:
    "[.;:!]": ।
    तू: वह
    तूने|तुमने: उसने
    तुझ: उस
    तुझे|तुझको|मुझको|हमको|तुमको: उसे
    तुझ(से|में): उस\1
    तेर([ाीे]): उसक\1
    जिसको|जिनको: जिसे
    परन्तु|परंतु|किन्तु|वरन्: लेकिन
    अर्थात्: यानी
    संग: साथ
    सम्मुख: सामने
    लिये|निमित्त: लिए
    भाँति: तरह
    तुल्य: समान
    पश्चात्: बाद
    # Verbs of the first and second person, in the third.
    ह(ूँ|ूं): है
    होऊँग([ाी]): होग\1
    (.+)ऊ[ँं](ग[ाी]|): \1ए\2
    (.+)ू[ँं](ग[ाी]|): \1े\2
    (.+)ओगे: \1एंगे
    (..+)ोगे: \1ेंगे
    (.+ने)वाल(ा|ी|े|ों): \1

slots:
  - opening             # a connective, a relative word, the kyā of a yes-no question
  - preposition
  - question
  - inverted            # the auxiliary of a question
  - before              # the doer, and the adverbs and participles around it
  - auxiliary
  - negation
  - head
  - late negation       # "is not"
  - late doer           # "where is he?"
  - nominal             # the noun or adjective of a conjunct verb
  - pronoun
  - object
  - complement
  - source              # or instrument
  - beneficiary
  - place
  - modifier
  - after

mirrored: [preposition, inverted, auxiliary, modifier]

patterns:
  verb: {xpos: [VM, VAUX]}
  copula: {xpos: VM, form: [है, हैं, हूँ, हूं, था, थी, थे, थीं]}
  postposition: {label: lwg__psp}
  marked: {any: [{has: {is: postposition}}, {xpos: CC, has: {label: ccof, has: {is: postposition}}}]}
  argument: {side: before, head: {is: verb}}
  karaka: {label: [k1s, k2, k2p, k2s, k3, k4, k5, k7, k7p, ras-k1, rd, rt]}
  doer: {label: [k1, pk1, k4a]}
  sure doer:
    is: doer
    any:
      - has: {form: ने}
      - form: [मैं, तू, हम, वह, वे, मैंने, तूने, तुमने, हमने, आपने, उसने, उन्होंने, जिसने, जिन्होंने]
  relative word:
    form: [जो, जिस, जिसे, जिसने, जिसको, जिसका, जिसकी, जिसके, जिससे, जिसमें, जिन, जिन्हें, जिन्होंने, जिनको, जिनका, जिनकी,
           जिनके, जिनसे, जिनमें, जहाँ, जहां, जब, जैसा, जैसे, जैसी, जितना, जितने, जितनी]
  connective: {form: [तब, फिर, तो, इसलिए, इसलिये, अतः, अब, परन्तु, लेकिन, क्योंकि, यदि, अगर, वरन्, कि, ताकि]}
  question word: {any: [{xpos: WQ}, {has: {xpos: WQ}}], not: {is: verb}}
  interrogative: {has: {is: question word}}
  negative: {has: {xpos: NEG}}

rules:
  - name: conjuncts share a postposition
    match:
      is: postposition
      head:
        label: ccof
        side: after
        not: {is: verb}
        head: {not: {has: {label: ccof, side: before, has: {is: postposition}}}}
    to: grandparent

  # Noun chunks.
  - {name: preposition, match: {is: postposition, side: after}, to: preposition}
  - name: genitive follows its noun
    match: {side: before, label: [r6, r6-k1, r6-k2, nmod, jjmod, k7, k7p, rt, k5], is: marked, not: {xpos: PRP}}
    to: modifier
  - name: participle follows its noun
    match: {side: before, label: [nmod__k1inv, nmod__k2inv, nmod__pofinv], has: {side: before}}
    to: modifier
  - {name: object of a verbal noun, match: {side: before, label: r6-k2}, to: modifier}

  # Kārakas.
  - {name: place, match: {is: argument, any: [{is: marked}, {label: [k7, k7p, rd]}]}, to: place}
  - {name: time leads, match: {is: argument, label: k7t, head: {starts: {label: k7t}}}, to: before}
  - {name: doer, match: {all: [{is: argument}, {is: doer}]}, to: before}
  - name: second doer is an object
    match: {is: argument, label: k1, not: [{is: sure doer}, {xpos: PRP}], head: {has: {is: sure doer}}}
    to: object
  - {name: object, match: {is: argument, label: [k2, k2p, k2g, jk1]}, to: object}
  - {name: pronoun first, match: {is: argument, label: [k2, k4], xpos: PRP}, to: pronoun}
  - {name: complement, match: {is: argument, label: [k1s, k2s]}, to: complement}
  - {name: instrument or source, match: {is: argument, label: [k3, k5]}, to: source}
  - {name: beneficiary, match: {is: argument, any: [{label: rt}, {label: k4, not: {xpos: PRP}}]}, to: beneficiary}
  - {name: conjunct verb, match: {is: argument, label: pof}, to: nominal}

  # The verb group, by the type of the clause.
  - {name: auxiliary, match: {label: [lwg__vaux, lwg__vaux_cont], side: after}, to: auxiliary}
  - {name: negation, match: {xpos: NEG, head: {is: verb}}, to: negation}
  - {name: negated copula, match: {xpos: NEG, head: {is: copula}}, to: late negation}
  - {name: inversion, match: {label: lwg__vaux, head: {is: interrogative}}, to: inverted}
  - {name: inverted copula, match: {is: doer, head: {all: [{is: copula}, {is: interrogative}]}}, to: late doer}
  - {name: question word, match: {all: [{is: argument}, {is: question word}]}, to: question}
  - name: opening word stays
    match: {is: argument, any: [{is: connective}, {starts: {is: relative word}, not: {is: verb}}]}
    to: opening
