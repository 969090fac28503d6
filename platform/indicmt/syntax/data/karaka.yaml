# From English Universal Dependencies to Pāṇinian trees. docs/syntax.md describes the keys.
# The rules and word classes are model-written.

# Regular endings are added to each word, so only irregular forms are listed.
classes:
  TIME: >-
    time moment second minute hour day night week weekend fortnight month year decade century morning noon afternoon
    evening midnight dawn dusk today tomorrow yesterday tonight summer winter autumn spring monsoon season period era
    age date past future am pm o'clock monday tuesday wednesday thursday friday saturday sunday january february march
    april may june july august september october november december now then when soon later earlier ago recently
    already always never often sometimes once currently
  PLACE: >-
    place home house room kitchen office school college university hospital hotel restaurant shop store market temple
    church mosque station airport street road village town city district state country region area world field farm
    forest garden park river sea lake mountain hill island land ground floor table wall bed box building centre center
    north south east west here there where somewhere anywhere everywhere nowhere abroad outside inside upstairs
  PERSON: >-
    me you him her us them man men woman women child children boy girl people person friend family mother father
    brother sister son daughter wife husband parent teacher student colleague someone anyone everyone
  REFLEXIVE: myself yourself himself herself itself ourselves yourselves themselves
  MOTION: >-
    go went gone come came walk run ran travel move return fly flew flown drive drove driven ride rode reach arrive
    enter head rush climb sail migrate
  GIVING: >-
    give gave given send sent tell told say said show shown offer sell sold lend lent pay paid write wrote written teach
    taught hand explain speak spoke spoken talk bring brought donate provide reply
  EXPERIENCE: like love hate feel felt need fear enjoy miss remember prefer
  CAUSATIVE: make made have has had get got let cause force
  RAISING: expect want believe consider find found suppose assume like need declare
  LIGHT: make made take took taken give gave given pay paid
  ACTION: decision look walk bath care place part attention rest nap

# Each word takes the label of the first rule that it matches in the UD tree.
labels:
  - {name: root, when: {label: root}, label: main}
  - {name: punctuation, when: {label: punct}, label: rsym}
  - {name: expletive, when: {label: expl}, label: dummy-sub}

  # Subjects. A passive keeps the roles of the active.
  - {name: passive subject, when: {label: "nsubj:pass csubj:pass"}, label: k2}
  - {name: passive agent, when: {label: "obl:agent"}, label: k1}
  - name: by-phrase
    when: {label: obl, child: {label: case, word: by}, sibling: {label: "aux:pass"}, unless: {word: TIME}}
    label: k1
  - name: causer
    when: {label: nsubj, head: {word: CAUSATIVE, child: {label: xcomp, tag: VERB, sibling: {label: obj iobj}}}}
    label: pk1
  - {name: experiencer, when: {label: nsubj, head: {word: EXPERIENCE, tag: VERB}}, label: k4a}
  - {name: doer, when: {label: nsubj csubj}, label: k1}

  # Objects and complements
  - name: causee
    when: {label: obj iobj, head: {word: CAUSATIVE}, sibling: {label: xcomp, tag: VERB}}
    label: jk1
  - {name: light verb, when: {label: obj, word: ACTION, head: {word: LIGHT}}, label: pof}
  - {name: recipient, when: {label: iobj}, label: k4}
  - name: object complement
    when: {label: xcomp, tag: ADJ NOUN PROPN, sibling: {label: "obj nsubj:pass"}, unless: {child: {label: cop}}}
    label: k2s
  - name: subject complement
    when: {label: xcomp, tag: ADJ NOUN PROPN, unless: {child: {label: cop}}}
    label: k1s
  - {name: goal as object, when: {label: obj, word: PLACE, head: {word: MOTION}}, label: k2p}
  - {name: object, when: {label: obj ccomp xcomp}, label: k2}

  # Nouns that modify, by their preposition and kind
  - name: emphatic reflexive
    when: {label: nmod obl appos, word: REFLEXIVE, unless: {child: {label: case}}}
    label: nmod_emph
  - {name: possessor, when: {label: "nmod:poss"}, label: r6}
  - {name: reason, when: {label: obl nmod, child: {label: case, word: because due owing thanks}}, label: rh}
  - {name: genitive, when: {label: nmod, child: {label: case, word: of}}, label: r6}
  - name: comparison with the object
    when: {label: obl, child: {label: case, word: than like unlike}, sibling: {label: obj}}
    label: k2u
  - {name: comparison, when: {label: obl nmod, child: {label: case, word: than like unlike}}, label: k1u}
  - {name: time, when: {label: obl nmod advmod, word: TIME, unless: {child: {word: about}}}, label: k7t}
  - name: time by preposition
    when: {label: obl nmod, child: {label: case, word: during after before until till since}}
    label: k7t
  - {name: year, when: {label: obl nmod, tag: NUM, child: {label: case, word: in at}}, label: k7t}
  - {name: source, when: {label: obl nmod, child: {label: case, word: from out off}}, label: k5}
  - {name: direction, when: {label: obl nmod, child: {label: case, word: towards toward}}, label: rd}
  - name: receiver
    when: {label: obl, child: {label: case, word: to}, head: {word: GIVING}, unless: {word: PLACE}}
    label: k4
  - {name: goal, when: {label: obl, child: {label: case, word: to into onto}, head: {word: MOTION GIVING}}, label: k2p}
  - {name: goal as adverb, when: {label: advmod, word: PLACE, head: {word: MOTION}}, label: k2p}
  - {name: purpose, when: {label: obl nmod, child: {label: case, word: for}}, label: rt}
  - {name: companion, when: {label: obl nmod, word: PERSON, child: {label: case, word: with without}}, label: ras-k1}
  - {name: named companion, when: {label: obl nmod, tag: PROPN, child: {label: case, word: with}}, label: ras-k1}
  - {name: instrument, when: {label: obl, child: {label: case, word: with by via through}}, label: k3}
  - {name: topic, when: {label: obl nmod, child: {label: case, word: about regarding concerning}}, label: k7}
  - {name: place, when: {label: obl nmod advmod, word: PLACE}, label: k7p}
  - {name: named place, when: {label: obl nmod, tag: PROPN, child: {label: case, word: in at on}}, label: k7p}
  - name: place by preposition
    when: {label: obl nmod, child: {label: case, word: near under behind beside inside outside above below across}}
    label: k7p
  - {name: abstract place, when: {label: obl nmod, child: {label: case, word: in at on over within among}}, label: k7}
  - {name: modifier of an adjective, when: {label: obl, head: {tag: ADJ}}, label: jjmod}
  - {name: other oblique, when: {label: obl}, label: vmod}

  # Clauses
  - {name: relative clause, when: {label: "acl:relcl"}, label: nmod__relc}
  - {name: clause of reason, when: {label: advcl, child: {label: mark, word: because since}}, label: rh}
  - name: clause of time
    when: {label: advcl, child: {label: mark advmod, word: when while after before until once}}
    label: k7t
  - {name: clause of purpose, when: {label: advcl, child: {label: mark, word: to so}}, label: rt}
  - {name: other clause, when: {label: advcl parataxis}, label: vmod}

  # Adverbs
  - {name: negation, when: {label: advmod, word: not n't n’t nt}, label: lwg__neg}
  - name: sentence adverb
    when: {label: advmod, word: however therefore moreover perhaps maybe probably fortunately unfortunately anyway thus}
    label: sent-adv
  - {name: interjection, when: {label: discourse}, label: sent-adv}
  - name: intensifier
    when: {label: advmod, head: {tag: ADJ ADV}, word: very too so quite most more}
    label: jjmod__intf
  - {name: adverb of an adjective, when: {label: advmod, head: {tag: ADJ}}, label: jjmod}
  - {name: adverb, when: {label: advmod}, label: adv}

  # Within a chunk
  - name: fronted auxiliary
    when: {label: aux, before: {label: nsubj expl, unless: {label: "nsubj:outer"}}}
    label: fragof
  - {name: auxiliary, when: {label: aux cop}, label: lwg__vaux}
  - {name: verb particle, when: {label: "compound:prt"}, label: pof-phrv}
  - {name: compound, when: {label: compound flat goeswith}, label: pof__cn}
  - {name: adposition, when: {label: case mark fixed}, label: lwg__psp}
  - {name: adjective, when: {label: amod det nummod}, label: nmod__adj}
  - {name: noun modifier, when: {label: nmod acl appos}, label: nmod}
  - {name: conjunct, when: {label: conj}, label: ccof}
  - {name: conjunction that heads nothing, when: {label: cc}, label: lwg__rp}
  - {name: address, when: {label: vocative}, label: rad}
  - {name: anything else, when: {}, label: mod}

# Then each of these in turn moves every word that it matches, from left to right.
shapes:
  - {name: the last word heads a name, when: {label: flat}, move: promote, label: pof__cn, takes: [{}]}

  - name: a raised object is the doer of the lower verb
    when: {label: obj, head: {word: RAISING}}
    move: lower
    under: {label: xcomp, child: {label: mark, word: to}}
    label: k1

  - name: the same, where a parser has hung the infinitive on the object
    when: {label: acl, child: {label: mark, word: to}, head: {label: obj, head: {word: expect expects expected}}}
    move: promote
    label: k1

  - name: a copula before a clause leaves that clause its own subject
    when: {label: cop, sibling: {label: "nsubj:outer csubj:outer"}}
    move: promote
    label: k1s
    takes:
      - {label: "nsubj:outer csubj:outer cc punct"}
      - {label: aux, before: {label: mark}}

  - name: the copula heads its clause
    when: {label: cop}
    move: promote
    label: k1s
    takes:
      - {label: nsubj csubj expl obj aux mark cc punct advcl ccomp parataxis discourse vocative}
      - {label: obl, unless: {head: {tag: ADJ}}}
      - {label: obl, word: TIME PLACE}
      - {label: advmod, word: not n't n’t nt also still however perhaps maybe probably why TIME PLACE}
      - {label: conj, tag: VERB AUX}
      - {label: conj, child: {label: cop nsubj}}

  - name: the last conjunction joins the first conjunct
    when: {label: cc, head: {label: conj, unless: {before: {label: conj, child: {label: cc}}}}}
    move: raise

  - name: a conjunction heads its conjuncts
    when: {label: cc, side: right, sibling: {label: conj}}
    move: promote
    label: ccof
    takes:
      - {label: conj}
      - {label: cc, side: left}
      - {label: punct, side: right, unless: {before: {label: conj}}}
      - {label: mark, unless: {sibling: {label: conj, child: {label: mark}}}}

  - name: a subordinator heads its clause
    when: {label: mark, word: that because if whether although though while since unless until when after before as}
    move: promote
    label: ccof

  - name: an opening conjunction heads the sentence
    when: {label: cc, side: left, head: {label: root}, unless: {label: "cc:preconj"}}
    move: promote
    label: ccof
