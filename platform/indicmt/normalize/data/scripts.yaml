# What each script (ISO 15924) adds to the generic rules. languages.yaml adds to these in turn.
#
# block          first and last code point, where indic-nlp-library does not give them
# library        a language by which indic-nlp-library knows the script
# spellings      sequence: the sequence that replaces it everywhere
# bars           what is meant by | and by || (or by the first mark typed twice)
# avagraha       the Latin letters that are typed for it, and the sign
# abbreviations  words that keep their full stop
# initials       words whose full stop ends no sentence. Devanagari's are converted to the other Brahmic scripts.
Latn:
  cased: true
  spellings: {"\u02BC": "'", ﬀ: ff, ﬁ: fi, ﬂ: fl, ﬃ: ffi, ﬄ: ffl}
Deva:
  library: hi
  bars: [।, ॥]
  avagraha: [Ss, ऽ]
  abbreviations: डॉ डा प्रो रु पं श्रीमती स्व कु मो पृ क्र सं उदा किमी किग्रा सेमी मिमी
  initials: >-
    ए बी सी डी ई एफ एफ़ जी एच आई आय जे के एल एम एन ओ पी क्यू आर एस टी यू वी व्ही डब्ल्यू एक्स वाई वाय जेड ज़ेड
    बि सि डि जि पि टि वि ऎ कॆ जॆ ऎम् ऎन् ऎल् ऎस् ऎच् आर् ऎं श्री
Beng:
  library: bn
  spellings: {"\u09F7": ।}  # a currency numerator that looks like the danda
  bars: [।, ॥]
  avagraha: [S, ঽ]
  abbreviations: ড ডা মো মোঃ মি টা খ্রি পৃ কিমি
  initials: ইউ কিউ ভি
Guru:
  library: pa
  bars: [।, ॥]
  abbreviations: ਡਾ ਪ੍ਰੋ ਸ ਰੁ ਪੰ ਕਿਮੀ
  initials: ਐੱਸ ਐੱਮ ਐੱਨ ਐੱਲ ਐੱਚ ਐੱਫ ਐਸ ਐਮ ਐਨ ਐਲ ਐਚ ਐਫ
Gujr:
  library: gu
  bars: ["|", ॥]
  avagraha: [S, ઽ]
  abbreviations: ડૉ ડો પ્રો રૂ રુ તા સ્વ કિમી
Orya:
  library: or
  bars: [।, ॥]
  avagraha: [S, ଽ]
  abbreviations: ଡ ଡା ପ୍ର ଟ କିମି
Taml:
  library: ta
  # Unicode prefers the first spelling of "shri", but nearly all text has the second.
  spellings: {"\u0BB6\u0BCD\u0BB0\u0BC0": "\u0BB8\u0BCD\u0BB0\u0BC0"}
  bars: ["|", ॥]
  abbreviations: திரு திருமதி ரூ டாக்டர் எ.கா
  initials: அ இ க ச த ப ம மு ரா கி கோ சு வே
Telu:
  library: te
  bars: ["|", ॥]
  avagraha: [S, ఽ]
  abbreviations: డా ప్రొ రూ ఉదా కిమీ
Knda:
  library: kn
  bars: ["|", ॥]
  avagraha: [S, ಽ]
  abbreviations: ಡಾ ಪ್ರೊ ರೂ ಉದಾ ಕಿಮೀ
Mlym:
  library: ml
  spellings: {"\u0D15\u0D4D\u200D": "\u0D7F"}  # chillu k, which DoNotEmit leaves out
  bars: ["|", ॥]
  avagraha: [S, ഽ]
  abbreviations: ഡോ പ്രൊഫ രൂ ഉദാ അഡ്വ ഫാ
  initials: എം എൻ എൽ ആർ
Arab:
  block: [0x0600, 0x06FF]
  spellings: {"\u0640": ""}  # tatweel only stretches a word
Olck:
  block: [0x1C50, 0x1C7F]
  spellings: {"\u1C78\u1C79": "\u1C7A", "\u1C79\u1C78": "\u1C7A", ।: ᱾, ॥: ᱿}
  bars: [᱾, ᱿]
Mtei:
  block: [0xABC0, 0xABFF]
  spellings: {।: ꯫, ॥: ꯫}
  bars: [꯫, ꯫]
