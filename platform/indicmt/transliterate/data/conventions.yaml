# How spelling changes from one script to another: rewrites of Devanagari, applied from top to bottom.
#
# A group applies if `from` names the source, `to` names the target, and `unless_from` and `unless_to` name neither.
# Names are scripts, languages and the sets below. A romanisation scheme (Latn) spells letter for letter, so it takes
# only the groups of kind `encoding`, which change how a letter is written and not which letter it is.
# Patterns are for `re`, with C for a consonant, V for a vowel sign and W for any letter or sign.
# They begin with a letter and look behind it, since `re` finds a first letter many times faster than a context.
# Text without that letter is skipped, so a | must be within brackets.
sets:
  north: Deva Beng Guru Gujr Orya
  south: Taml Telu Knda Mlym

groups:
  # Undoing the habits of the source

  - kind: encoding  # joiners choose among one script's glyphs
    rules:
      "\u200c(?<=W.)[\u200c\u200d]*": ""
      "\u200d(?<=W.)[\u200c\u200d]*": ""

  - from: Deva Beng Gujr  # vowels that are typed as a sign on a
    kind: encoding
    rules:
      अ्या: ऍ
      अॅ: ऍ
      अॉ: ऑ

  - from: Guru
    rules:
      ੱ(?<=[ैि].): ""  # here the addak only marks a short vowel
  - from: Guru
    kind: encoding
    rules:
      ੱ(?=ख(?!़)): क्  # the addak doubles the next consonant, but not its breath
      ੱ(?=घ): ग्
      ੱ(?=छ): च्
      ੱ(?=झ): ज्
      ੱ(?=ठ): ट्
      ੱ(?=ढ): ड्
      ੱ(?=थ): त्
      ੱ(?=ध): द्
      ੱ(?=फ(?!़)): प्
      ੱ(?=भ): ब्
      ੱ(?=(C़?)): \1्
      ੱ(?<=W.): ""
      ੱ: "'"
      स़: श
      ल़: ळ
  - from: Guru
    rules:
      ीआ(?<=W..): िया
      िआ(?<=WW..): िया
      ीअ(?=C): िय
      ीओ: ियो
      ाई(?=C): ाइ
      ड़्ह: ढ़
      स(?=[टथ]|[कतप]V): स्  # Gurmukhi writes few clusters
      र(?<=W.)(?=[मथगडटचजशव]V?(?!W)|मा): र्
      श(?=ट): ष्

  - from: Beng Orya
    unless_to: Beng Orya
    rules:  # these scripts write v as b, and y as a vowel
      ओय़(?=[ाे]): व
      ब(?<=[^मरबल]्.): व
      बि: वि
      ब्य़?(?!ा): व्य
      ब(?<=[ाेि].)(?=[ेी]|C|(?!W)): व
      ब(?<=W[धनभशषस].)(?!W): व
      र्य्य़: र्य
      िआ: िया
  - from: Beng Orya
    unless_to: Beng
    rules:
      य़: य
  - from: Orya
    to: Beng
    rules:
      य़: य

  - from: Taml
    rules:
      ःप: फ़
      ःज: ज़
      ऩ: न
      स्री: श्री
      च(?<!्.)(?!्च): स
      क(?<=ङ्.): ग
      च(?<=ञ्.): ज
  - from: Taml
    unless_to: Mlym
    rules:  # a stop is voiced between vowels, unless it is doubled
      ट(?<=[^्].)(?<=W.)(?=V|्(?!W)): ड
      ट(?<=ण्.): ड
      ऱ्ऱ: ट्र
      क्क: क
      प्प: प
      ट्ट: ट
  - from: Mlym
    rules:
      न्ऱ: न्ट
      ऱ्ऱ: ट
      ऱ: र
  - from: Mlym
    unless_to: Taml
    rules:
      क्क: क
      प्प: प
      ट्ट: ट
      च्च: च
  - from: Telu Knda  # the zero is often typed for the anusvara, which looks the same
    rules:
      ०(?<=W.)(?![०-९]): ं
  - from: Telu Knda Mlym
    to: north Taml
    rules:
      ं(?!W): म्

  # Into the north, where a final a is silent

  - from: Taml Mlym Telu
    to: north
    rules:
      ष(?<!क्.)(?=न|्(?!W)): श
  - from: south
    to: north
    unless_to: sa mr
    rules:
      ै(?=C): ाइ
      ौ(?=ं|[टनण]): ाउ
  - from: Mlym
    to: north
    unless_to: sa
    rules:
      य(?<=ि.)(?!W): या
  - from: south
    to: Deva Guru Gujr
    unless_to: sa
    rules:
      ि(?!W)(?<!त.): ी
  - from: Beng Telu Knda
    to: Deva Guru
    unless_to: sa mr
    rules:
      ्या(?=ं|[टकगपबश]|[नमल]्): ै  # the vowel of "bank"
  - from: south Orya
    to: north
    unless_to: sa Orya
    rules:
      ्(?<=C.)(?!W): ""
      ्(?<=़.)(?!W): ""

  # Into the south, which writes the lack of a final vowel, and has short e and o

  - from: north
    to: south
    rules:
      ़(?<=[^फ].): ""
      ए(?<!W.): ऎ
      े(?=C्W|ं): ॆ
      ा[इई](?=C): ै
      ाउ(?=C|ं): ौ
      ई(?<=W.): यी
  - from: north
    unless_from: sa Orya
    to: Telu Knda Mlym
    rules:  # the endings that are left out are those of Sanskrit words, which keep their a
      (?<=W[क-ढथनप-मर-ळसह़])(?!W)(?<!्[रमनथ])(?<!िक): ्
  - from: north
    unless_from: sa Orya
    to: Taml
    rules:
      (?<=W[क-मर-ह़])(?!W)(?<!्[रमन]): ्
  - from: north Telu
    to: Taml Knda Mlym
    rules:
      ी(?!W)(?<=WW.): ि

  # A nasal before a consonant is a dot in some scripts, and a letter of the consonant's class in others

  - from: Beng Orya Taml Mlym
    to: Deva Gujr
    unless_to: sa ne
    rules: &dots
      ङ्(?=[क-घ]): ं
      ञ्(?=[च-झ]): ं
      ण्(?=[ट-ढ]): ं
      न्(?=[टडत-ध]): ं
      म्(?=[प-भ]): ं
  - to: Guru Telu Knda
    unless_from: Guru Telu Knda
    rules: *dots
  - to: Beng Orya Taml Mlym
    unless_from: Beng Orya Taml Mlym
    rules:
      ं(?=[क-घ]): ङ्
      ं(?=[च-झ]): ञ्
      ं(?=[ढण]): ण्
      ं(?=[टठडत-न]|स(?!W)): न्
      ं(?=[प-म]): म्

  # Taking up the habits of the target

  - to: south Gujr
    unless_from: sa
    rules:
      ।: .
      ॥: .

  - to: Deva Telu Knda
    from: south
    rules:
      ऱ: र
      ऴ: ळ
  - to: Deva
    unless_to: mr kok sa
    rules:
      ळ: ल
      ऍ: ऐ
      ॅ: ै
  - to: mr kok
    kind: encoding
    rules:
      ऍ: अॅ

  - to: Guru
    rules:
      ज्ञ(?=ा): ग्य
      ्या: िआ
      िया: ीआ
      ियो: ीओ
      िय(?=C): ीअ
      ाय(?=C): ाइ
  - to: Guru
    kind: encoding
    rules:
      न्(?=न): ं
      म्(?=म): ं
      (?:क्(?=[कख])|ग्(?=[गघ])|च्(?=[चछ])|ज्(?=[जझ])|ट्(?=[टठ])|ड्(?=[डढ])|त्(?=[तथ])|द्(?=[दध])|प्(?=[पफ])|ब्(?=[बभ])|ल्(?=ल)|स्(?=स)): ੱ
      ्(?<=W.)(?![रह]): ""  # only r and h are written below a letter
      ँ: ं
      ं(?<=[क-ह़अइिुू].): ੰ  # the tippi
      ढ़: ੜ्ह
      ड़: ੜ
      ़(?<=[^खगजफ].): ""
  - to: Guru
    from: Deva Gujr
    rules:
      ि(?!W): ी

  - to: Gujr
    rules:
      ज़: झ
      ं(?=[टड]|स(?!W)): न्

  - to: Beng Orya
    rules:
      ॉ(?<=C.): ""
      ऑ: अ
  - to: Beng
    unless_to: as
    from: Deva Guru Gujr
    rules:
      ी(?!W)(?<=WW.)(?<![रत].): ि
  - to: Beng Orya
    unless_to: as
    from: Deva Guru
    rules:
      ै(?<=C.)(?=C्|ंW|[ङञणनम]्|[टकगपब]): ्या
  - to: Telu Mlym Taml
    from: Deva Guru
    rules:
      ै(?=[ंङञणनम]्?[कगटडप]|[कगटप]्): ा
  - to: Beng Orya
    unless_from: Beng
    rules:
      ़(?<=[^डढ].): ""
  - to: Beng
    unless_from: Beng
    rules:
      य(?<=[^्].)(?<=W.): य़
  - to: Beng
    kind: encoding
    rules:
      ऍ: अ्या
      ॅ: ्या
      त्(?=[सकप]|(?!W)): ৎ
  - to: as
    kind: encoding
    rules:
      र: ৰ
      व(?<=[^्].)(?<=W.): ৱ
  - to: Orya
    rules:
      य(?<=W.): ୟ
  - to: Orya
    kind: encoding
    rules:
      य़: ୟ
      व(?<=्.)(?<!र..): ୱ

  - to: Taml
    rules:
      ः(?<=W.): ""
  - to: Taml
    kind: encoding
    rules:
      फ़: ஃप
      ़(?<=W.): ""
      ँ: ं
      ं(?=[सशष]): ऩ्
      ं: म्
  - to: Taml
    rules:
      श्री: स्री
      स(?<!्.)(?!्): च
      न(?<=W.)(?!्[त-ध]): ऩ
      ्(?<=[पबकगतद].)(?<!W..)(?=[रल]): ि  # no word begins with these clusters

  - to: Mlym
    rules:
      ़(?<=W.): ""
      म्(?!W): ं
      न्ट: न्ऱ
      ट(?<=स्.)(?!्र): ऱ्ऱ  # English t
      ट(?<=V.)(?!्W): ऱ्ऱ
      ङ्(?=ग): ं
      या(?<=ि..)(?!W): य
  - to: Mlym
    kind: encoding
    rules:  # the chillus
      ण्(?!W)(?<![आा्]..): ൺ
      न्(?![त-नमयवऱ])(?<!्..): ൻ
      र्(?!य)(?<!्..): ർ
      ल्(?![लयप])(?<!्..): ൽ
      ळ्(?![ळय])(?<!्..): ൾ
