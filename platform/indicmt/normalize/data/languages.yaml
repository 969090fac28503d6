# What a language adds to the rules of its script, keyed by language and script. Besides the keys of scripts.yaml:
#
# clitics        endings that are tokens of their own, as in the Penn and UD treebanks
# elisions       words that begin or end with an apostrophe
# contractions   words that are two tokens, cut at the +
# prefixes       words that are cut from a number after a hyphen (mid-1990s, unlike COVID-19)
# numbered       words whose full stop ends no sentence if a number follows
# starters       words that begin a sentence even after an abbreviation
# continuations  words that never begin a sentence, such as the quotative after reported speech
# tight          marks that are written with no space on either side
en-Latn:
  abbreviations: >-
    Mr Mrs Ms Messrs Dr Prof Sr Jr St Mt Ft Rev Fr Hon Gen Col Maj Capt Lt Sgt Adm Gov Sen Rep Pres Smt Sh Shri Pt Adv
    Rs Re Inc Ltd Pvt Co Corp Bros Dept Govt Univ Ave Blvd Rd Jan Feb Apr Aug Sep Sept Oct Nov Dec
    etc vs v viz cf al approx ca c pp Vol vol Ch Fig
  clitics: n't 's 're 've 'll 'd 'm
  contractions: can+not gon+na wan+na got+ta
  prefixes: mid pre post early late under over top
  numbered: No Nos no Art Sec sec fig p Mar Jun Jul Tel Ph
  starters: The This That These There It He She They We You But However In When What
  tight: —
mr-Deva:
  spellings: &eyelash {"\u0930\u094D\u200D": "\u0931\u094D"}
  abbreviations: सौ चि
  continuations: असे असं
kok-Deva:
  spellings: *eyelash
ne-Deva:
  spellings: {"\u0931\u094D": "\u0930\u094D\u200D"}  # Nepali's own way to write the eyelash ra
  continuations: भनेर भनी
mai-Deva:
  elisions: त' क' ल' भ' द' स'
pa-Guru:
  elisions: "'ਤੇ 'ਚ 'ਚੋਂ 'ਤੋਂ"
sa-Deva:
  continuations: इति
as-Beng:
  continuations: বুলি
bn-Beng:
  spellings: {"\u09F0": "\u09B0"}  # Assamese ra
or-Orya:
  continuations: ବୋଲି
ta-Taml:
  continuations: என்று என என்றும் என்றார் என்றான் என்றாள் என்றார்கள் என்றேன் என்றது என்ற
te-Telu:
  continuations: అని అన్నాడు అంది అన్నారు అంటూ
kn-Knda:
  continuations: ಎಂದು ಎಂದನು ಎಂದಳು ಎಂದರು ಎಂಬ ಅಂದನು
ml-Mlym:
  continuations: എന്നു എന്ന് എന്നും എന്ന
ur-Arab:
  # Kaf, yeh, alef maksura, heh and teh marbuta from an Arabic keyboard; hamza typed apart from its yeh.
  spellings: {"\u0643": "\u06A9", "\u064A": "\u06CC", "\u0649": "\u06CC", "\u0647": "\u06C1", "\u0629": "\u06C3",
              "\u06CC\u0654": "\u0626"}
ks-Arab:
  # Hamza is a vowel sign in Kashmiri, so it stays apart from yeh.
  spellings: {"\u0643": "\u06A9", "\u064A": "\u06CC", "\u0649": "\u06CC", "\u0647": "\u06C1"}
sd-Arab:
  # Sindhi writes the Arabic yeh. Its k is the swash kaf; U+06A9 is another letter, kh.
  spellings: {"\u0643": "\u06AA", "\u06CC": "\u064A", "\u0649": "\u064A"}
