# One row a language, under its BCP 47 code. A workspace's pairs/languages.yaml adds rows or changes fields.
# The fields are those of indicmt.pipeline.languages.Language; docs/registry.md explains them.

en: {name: English, own_name: English, aliases: [eng], script: Latn, family: germanic, sentence_marks: ".?!", regions: [IN, GB, US]}

# The 22 languages of the Eighth Schedule of India's constitution
as: {name: Assamese, own_name: অসমীয়া, aliases: [asm], script: Beng, family: indo-aryan, sentence_marks: "।॥.?!"}
bn: {name: Bengali, own_name: বাংলা, aliases: [ben, Bangla], script: Beng, family: indo-aryan, sentence_marks: "।॥.?!", regions: [IN, BD]}
brx: {name: Bodo, own_name: बड़ो, aliases: [Boro], script: Deva, family: sino-tibetan, sentence_marks: "।॥.?!"}
doi: {name: Dogri, own_name: डोगरी, aliases: [dgo], script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
gu: {name: Gujarati, own_name: ગુજરાતી, aliases: [guj], script: Gujr, family: indo-aryan, sentence_marks: ".?!।॥"}
hi: {name: Hindi, own_name: हिन्दी, aliases: [hin, हिंदी], script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
kn: {name: Kannada, own_name: ಕನ್ನಡ, aliases: [kan], script: Knda, family: dravidian, sentence_marks: ".?!।॥"}
kok: {name: Konkani, own_name: कोंकणी, aliases: [gom], script: Deva, family: indo-aryan, sentence_marks: ".?!।॥"}
ks: {name: Kashmiri, own_name: کٲشُر, aliases: [kas], script: Arab, family: indo-aryan, sentence_marks: "۔؟.?!"}
mai: {name: Maithili, own_name: मैथिली, script: Deva, family: indo-aryan, sentence_marks: "।॥.?!", regions: [IN, NP]}
ml: {name: Malayalam, own_name: മലയാളം, aliases: [mal], script: Mlym, family: dravidian, sentence_marks: ".?!।॥"}
mni: {name: Manipuri, own_name: মৈতৈলোন্, aliases: [Meitei], script: Beng, family: sino-tibetan, sentence_marks: "।॥.?!"}
mr: {name: Marathi, own_name: मराठी, aliases: [mar], script: Deva, family: indo-aryan, sentence_marks: ".?!।॥"}
ne: {name: Nepali, own_name: नेपाली, aliases: [nep, npi], script: Deva, family: indo-aryan, sentence_marks: "।॥.?!", regions: [IN, NP]}
or: {name: Odia, own_name: ଓଡ଼ିଆ, aliases: [ori, ory, Oriya], script: Orya, family: indo-aryan, sentence_marks: "।॥.?!"}
pa: {name: Punjabi, own_name: ਪੰਜਾਬੀ, aliases: [pan, Panjabi], script: Guru, family: indo-aryan, sentence_marks: "।॥.?!"}
sa: {name: Sanskrit, own_name: संस्कृतम्, aliases: [san], script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
sat: {name: Santali, own_name: ᱥᱟᱱᱛᱟᱲᱤ, script: Olck, family: austroasiatic, sentence_marks: "᱾᱿।.?!"}
sd: {name: Sindhi, own_name: سنڌي, aliases: [snd], script: Arab, family: indo-aryan, sentence_marks: ".؟۔?!", regions: [IN, PK]}
ta: {name: Tamil, own_name: தமிழ், aliases: [tam], script: Taml, family: dravidian, sentence_marks: ".?!।॥", regions: [IN, LK]}
te: {name: Telugu, own_name: తెలుగు, aliases: [tel], script: Telu, family: dravidian, sentence_marks: ".?!।॥"}
ur: {name: Urdu, own_name: اردو, aliases: [urd], script: Arab, family: indo-aryan, sentence_marks: "۔؟.?!", regions: [IN, PK]}

# Hindi's neighbours
awa: {name: Awadhi, own_name: अवधी, script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
bho: {name: Bhojpuri, own_name: भोजपुरी, script: Deva, family: indo-aryan, sentence_marks: "।॥.?!", regions: [IN, NP]}
bra: {name: Braj, own_name: ब्रजभाषा, aliases: [Braj Bhasha], script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
hne: {name: Chhattisgarhi, own_name: छत्तीसगढ़ी, script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
mag: {name: Magahi, own_name: मगही, script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}

# Second scripts
ks-Deva: {name: Kashmiri (Devanagari), own_name: कॉशुर, aliases: [kas-Deva], script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
mni-Mtei: {name: Manipuri (Meetei Mayek), own_name: ꯃꯤꯇꯩꯂꯣꯟ, script: Mtei, family: sino-tibetan, sentence_marks: "꯫.?!"}
sd-Deva: {name: Sindhi (Devanagari), own_name: सिन्धी, aliases: [snd-Deva], script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
ur-Deva: {name: Urdu (Devanagari), own_name: उर्दू, aliases: [urd-Deva], script: Deva, family: indo-aryan, sentence_marks: "।॥.?!"}
