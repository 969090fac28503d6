# Romanisation schemes, against Devanagari. The first spelling of a letter is written, and all of them are read.
#
# separator  parts two letters that would otherwise be read as one, as a and i, or k and h
# capitals   "ignored" if a capital is read as its small letter
# vowels     keyed by the letter and its sign
# written    punctuation that is not read back
# scripts    spellings that replace the general ones in some scripts
iso15919:
  separator: ":"
  capitals: ignored
  vowels: {अ: a, आा: ā, इि: i, ईी: ī, उु: u, ऊू: ū, ऋृ: r̥, ॠॄ: r̥̄, ऌॢ: l̥, ॡॣ: l̥̄,
           ऍॅ: ê, ऎॆ: e, एे: ē, ऐै: ai, ऑॉ: ô, ऒॊ: o, ओो: ō, औौ: au}
  consonants: {
    क: k, ख: kh, ग: g, घ: gh, ङ: ṅ, च: c, छ: ch, ज: j, झ: jh, ञ: ñ, ट: ṭ, ठ: ṭh, ड: ḍ, ढ: ḍh, ण: ṇ,
    त: t, थ: th, द: d, ध: dh, न: n, प: p, फ: ph, ब: b, भ: bh, म: m, य: y, र: r, ल: l, व: v w,
    श: ś, ष: ṣ, स: s, ह: h, ळ: ḷ, ऴ: ḻ, ऱ: ṟ, ऩ: ṉ,
    क़: q, ख़: k͟h, ग़: ġ, ज़: z, ड़: ṛ, ढ़: ṛh, फ़: f, य़: ẏ,
  }
  signs: {ं: ṁ ṃ, ँ: m̐, ः: ḥ}
  written: {ऽ: ’, ॐ: ōṁ, ।: ., ॥: ..}
  scripts:
    Taml: {signs: {ः: ḵ ḥ}}

itrans:
  separator: _
  vowels: {अ: a, आा: aa A, इि: i, ईी: ii I ee, उु: u, ऊू: uu U oo, ऋृ: R^i RRi, ॠॄ: R^I RRI, ऌॢ: L^i LLi, ॡॣ: L^I LLI,
           ऍॅ: e.c, ऎॆ: ^e, एे: e E, ऐै: ai, ऑॉ: aa.c A.c, ऒॊ: ^o, ओो: o O, औौ: au}
  consonants: {
    क: k, ख: kh, ग: g, घ: gh, ङ: ~N N^, च: ch c, छ: Ch chh, ज: j, झ: jh, ञ: ~n JN, ट: T, ठ: Th, ड: D, ढ: Dh, ण: N,
    त: t, थ: th, द: d, ध: dh, न: n, प: p, फ: ph, ब: b, भ: bh, म: m, य: y, र: r, ल: l, व: v w,
    श: sh, ष: Sh shh, स: s, ह: h, ळ: L, ऴ: zh, ऱ: R, ऩ: ^n,
    क़: q, ख़: K, ग़: G, ज़: z J, ड़: .D, ढ़: .Dh, फ़: f, य़: Y, क्ष: kSh x, ज्ञ: j~n GY dny,
  }
  signs: {ं: M .n .m, ँ: .N, ः: H, ऽ: .a, ॐ: OM AUM, ।: "|", ॥: "||", "": .h}
  written: {}
  scripts:
    Taml: &south  # e and o are short, and RRi and LLi hold double consonants
      vowels: {ऎॆ: e ^e, एे: E, ऒॊ: o ^o, ओो: O, ऋृ: R^i, ॠॄ: R^I, ऌॢ: L^i, ॡॣ: L^I}
    Telu: *south
    Knda: *south
    Mlym: *south
