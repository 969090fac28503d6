# Where the Brahmi scripts depart from the layout that their Unicode blocks share. Text passes through Devanagari.
#
# read   a letter of the script: its Devanagari, where the shared layout gives none or a wrong one
# write  a Devanagari letter: the Devanagari of what stands for it, or the script's own letter
# digits the ten that are written, where the script's own have gone out of use
scripts:
  Deva:
    read: {ऀ: ँ, ऄ: ऎ, ऺ: ॆ, ऻ: ॊ, ॎ: े, ॏ: ौ, ॲ: ऍ, ॳ: ऎ, ॴ: ऒ, ॵ: औ, ॶ: उ, ॷ: ऊ, ॖ: ु, ॗ: ू, ॕ: ॅ, ॱ: ., ॰: .,
           ॸ: ड, ॹ: ज़, ॺ: य, ॻ: ग, ॼ: ज, ॽ: ऽ, ॾ: ड, ॿ: ब}
    write: {ऎ: ए, ॆ: े, ऒ: ओ, ॊ: ो}
  Beng:
    read: {ৎ: त्, ৰ: र, ৱ: व, ৗ: ौ, ঀ: ॐ, ৼ: ं, ৷: ।}
  Guru:
    digits: "0123456789"
    read: {ੰ: ं, ੱ: ੱ, ੜ: ड़, ੲ: इ, ੳ: उ, ੴ: इक-ओंकार, ੵ: ्य}  # the addak is left to a rule
    write: {ळ: ल, ः: ह, ऑ: आ, ॉ: ा}
  Gujr:
    read: {ૹ: ज़, ૰: .}
    write: {़: "", ँ: ं}
  Orya:
    read: {ୟ: य़, ୱ: व, ୖ: ै, ୗ: ौ}
    write: {व: ब}
  Taml:
    digits: "0123456789"
    read: {ஂ: ्, ௗ: ौ}
    write: {श: ष, ऑ: आ, ॉ: ा}
  Telu:
    digits: "0123456789"
    read: {ఀ: ँ, ఄ: ं, ౘ: च, ౙ: ज़, ౚ: ऱ, ౝ: न्, ౖ: ै}
    write: {़: "", ँ: ं, ऴ: ळ, ऑ: आ, ॉ: ा}
  Knda:
    digits: "0123456789"
    read: {ಀ: ँ, ೝ: न्, ೞ: ऴ, ೖ: ै, ೱ: ः, ೲ: ः}
    write: {़: "", ँ: ं, ऑ: आ, ॉ: ा}
  Mlym:
    digits: "0123456789"
    read: {ൺ: ण्, ൻ: न्, ർ: र्, ൽ: ल्, ൾ: ळ्, ൿ: क्, ൔ: म्, ൕ: य्, ൖ: ऴ्, ൎ: र्, ൗ: ौ, ഀ: ं, ഄ: ं, ഺ: ट, ഻: ्, ഼: ्, ൟ: ई}
    write: {़: "", ँ: ं, ऩ: न, ौ: ൗ}

# What stands for a letter in a script that lacks it; and so on, until the script has the letters.
nearest: {
  ख: क, ग: क, घ: क, छ: च, झ: ज, ठ: ट, ड: ट, ढ: ट, थ: त, द: त, ध: त, फ: प, ब: प, भ: प,
  ऩ: न, ऱ: र, ऴ: ळ, ळ: ल, व: ब, ष: श,
  ऎ: ए, ॆ: े, ऒ: ओ, ॊ: ो, ऍ: ए, ॅ: े, ऑ: ओ, ॉ: ो,
  ऋ: रि, ृ: ्रि, ॠ: री, ॄ: ्री, ऌ: लि, ॢ: ्लि, ॡ: ली, ॣ: ्ली,
  ँ: ं, ़: "", ऽ: "'", ॐ: ओम्,
}
