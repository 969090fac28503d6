# The system that `default` stands for: source family, then target family, then a name from configs/.
# `any` fits every family. The closest fit wins, and the source counts before the target.
germanic:  # English is reordered for the families whose verbs come last
  indo-aryan: from-english
  dravidian: from-english
  sino-tibetan: from-english
  austroasiatic: from-english
any:
  any: strong
