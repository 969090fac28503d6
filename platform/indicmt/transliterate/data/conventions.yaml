# How spelling changes from one script to another: rewrites of Devanagari, applied from top to bottom.
#
# A group applies if `from` names the source, `to` names the target, and `unless_from` and `unless_to` name neither.
# Names are scripts, languages and the sets below. Latn is a romanisation scheme, which keeps the source's spelling.
# Patterns are for `re`, with C for a consonant, V for a vowel sign and W for any letter or sign.
# They begin with a letter and look behind it, since `re` finds a first letter many times faster than a context.
sets:
  north: Deva Beng Guru Gujr Orya
  south: Taml Telu Knda Mlym

groups:
  # Undoing the habits of the source

  - rules:
      '[\u200c\u200d](?<=W.)[\u200c\u200d]*': ""  # joiners choose among one script's glyphs

  - from: Guru  # the addak doubles the next consonant
    rules:
      ੱ(?=[कख](?!़)): क्
      ੱ(?=[चछ]): च्
      ੱ(?=[टठ]): ट्
      ੱ(?=[तथ]): त्
      ੱ(?=[दध]): द्
      ੱघ: ग्घ
      ੱझ: ज्झ
      ੱढ: ड्ढ
      ੱफ(?!़): प्फ
      ੱभ: ब्भ
      ੱ(C़?): \1्\1
      ੱ: ""
      स़: श
      ल़: ळ
  - from: Guru
    unless_to: Latn
    rules:
      आ(?<=[िी].): या
      ीया(?<=W..): िया
      ां(?<=W..)(?=[नम]): ा
      ं(?=न): न्
      ं(?=म): म्
      ड़्ह: ढ़
      शन(?<=क..): ्शन
      त(?<=क.)(?=ी(?!W)): ्त
      स(?=[टथ]): स्
      स(?=[कतप]V): स्
      श(?=ट): ष्

  - from: Beng Orya
    unless_to: Beng Orya Latn
    rules:
      ओय़ा: वा
      ब(?<=[^मरबल]्.): व
      बि: वि
      ब्य(?!ा): व्य
      अ्या: ऐ
      र्य्य़: र्य
  - from: Beng Orya
    unless_to: Latn
    rules:
      य़: य

  - from: Taml
    unless_to: Latn
    rules:
      ःप: फ़
      ःज: ज़
      ऩ: न
      ऱ्ऱ: ट्र
      स्री: श्री
      च(?<!्.)(?!्च): स
      त(?<=न्.): द
      ट(?<=ण्.): ड
      क(?<=ङ्.): ग
      प(?<=म्.): ब
      च(?<=ञ्.): ज
      क्क: क
      प्प: प
      त्त: त
      ट्ट: ट
      च्च: च
      ष(?<!क्.)(?!्[टण]): श
      ि(?<=प.)(?<!W..)(?=र): ्

  - from: Mlym
    unless_to: Latn
    rules:
      न्ऱ: न्ट
      ऱ्ऱ: ट
      ऱ: र
      क्क: क
      प्प: प

  - from: Telu Knda Mlym
    to: north Taml
    rules:
      ं(?!W): म्

  # Between the north, where a final a is silent and e and o have one length, and the south

  - from: south
    to: north
    unless_to: sa
    rules:
      ि(?!W): ी
      य(?<=ि.)(?!W): या
  - from: south Orya
    to: north
    unless_to: sa Orya
    rules:
      ्(?<=C.)(?!W): ""
  - from: north
    unless_from: sa Orya
    to: south
    rules:
      ़(?<=[^फ].): ""
      (?<=WC)(?<!्.)(?!W): ्
      (?<=्[कगचजटडपफबसश])(?!W): ्
      फ़(?!W): फ़्
  - from: north
    to: south
    rules:
      ए(?<!W.): ऎ
      े(?=C्W|ं): ॆ
      ै(?=C्|ं): ्या
      ी(?!W)(?<=WW.): ि

  # Nasals before a consonant: a dot, or a letter of the consonant's class

  - from: Beng Orya Taml Mlym
    to: Deva Guru Gujr Telu Knda
    unless_to: sa ne
    rules:
      ङ्(?=[क-घ]): ं
      ञ्(?=[च-झ]): ं
      ण्(?=[ट-ढ]): ं
      न्(?=[टडत-ध]): ं
      म्(?=[प-भ]): ं
  - from: Deva Gujr
    to: Guru Telu Knda
    rules:
      ङ्(?=[क-घ]): ं
      ञ्(?=[च-झ]): ं
      ण्(?=[ट-ढ]): ं
      न्(?=[टडत-ध]): ं
      म्(?=[प-भ]): ं
  - unless_from: Beng Orya Taml Mlym
    to: Beng Orya Taml Mlym
    rules:
      ं(?=[क-घ]): ङ्
      ं(?=[च-झ]): ञ्
      ं(?=[डढण]): ण्
      ं(?=[टठत-न]): न्
      ं(?=[प-म]): म्

  # Taking up the habits of the target

  - to: Deva
    unless_to: mr kok sa
    rules:
      '[ळऴ]': ल

  - to: Guru
    rules:
      ज्ञ: गि
      क्ष: ख
      या(?<=्..): िआ
      ्ि: ि
      य(?<=ि.)ा: आ
      िआ(?!W): ीआ
      न्(?=न): ं
      म्(?=म): ं
      क्(?=[कख]): ੱ
      ग्(?=[गघ]): ੱ
      च्(?=[चछ]): ੱ
      ज्(?=[जझ]): ੱ
      ट्(?=[टठ]): ੱ
      ड्(?=[डढ]): ੱ
      त्(?=[तथ]): ੱ
      द्(?=[दध]): ੱ
      प्(?=[पफ]): ੱ
      ब्(?=[बभ]): ੱ
      ल्(?=ल): ੱ
      स्(?=स): ੱ
      ्(?<=W.)(?![रह]): ""
      ँ: ं
      ं(?<=[क-ह़अइिुू].): ੰ
      ढ़: ੜ्ह
      ड़: ੜ
      ़(?<=[^खगजफ].): ""
      ॉ: ा
      ऑ: आ
      ि(?!W): ी

  - to: Gujr
    unless_from: Gujr
    rules:
      ज़: झ
      ँ: ं

  - to: Beng Orya
    rules:
      ़(?<=[^डढ].): ""
      ॉ(?<=C.): ""
      ऑ: अ
  - to: Beng
    unless_from: Beng
    rules:
      ै(?=C्|ं): ्या
      त्(?=[सकप]|(?!W)): ৎ
  - to: Beng
    rules:
      य(?<=[^्].)(?<=W.): य़
  - to: as
    rules:
      र: ৰ
      व(?<=[^्].)(?<=W.): ৱ
  - to: Orya
    rules:
      य(?<=W.): ୟ
      व(?<=्.)(?<!र..): ୱ

  - to: Taml
    rules:
      फ़: ஃप
      ़: ""
      ँ: ं
      ं(?=[सशष]): ऩ्
      ं: म्
      श्री: स्री
      ृ: िरु
      स(?<!्.)(?!्): च
      न(?<=W.)(?!्[त-ध]): ऩ
      ्(?<=[पबकगतद].)(?<!W..)(?=[रल]): ि
      क(?<=V.)(?=V): क्क

  - to: Mlym
    rules:
      ़: ""
      म्(?!W): ं
      न्ट: न्ऱ
      ण्(?!W): ൺ
      न्(?![त-नमयवऱ]): ൻ
      '[रऱ]्(?![यऱ])': ർ
      ल्(?![लयप]): ൽ
      ळ्(?![ळय]): ൾ
      ट(?<=स्.)(?!्र): ऱ्ऱ
      ट(?<=V.)(?!्W): ऱ्ऱ
      ङ्(?=ग): ं
      या(?<=ि..)(?!W): य

  - to: Telu Mlym
    from: north
    rules:
      ्या(?<=C...)(?=C्|ं): ा
  - to: Telu Knda
    from: north Taml
    rules:
      म्(?!W): ं

  - to: Guru Taml Telu Knda Mlym Latn  # their own digits have gone out of use
    rules: {०: "0", १: "1", २: "2", ३: "3", ४: "4", ५: "5", ६: "6", ७: "7", ८: "8", ९: "9"}
