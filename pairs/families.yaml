# The system that `default` stands for: source family, then target family, then a name from configs/.
# `any` fits every family. The closest fit wins, and the source counts before the target.
germanic:  # English is reordered for the families whose verbs come last
  indo-aryan: from-english
  dravidian: english-into-pieces
  sino-tibetan: english-into-pieces
  austroasiatic: english-into-pieces
indo-aryan:
  germanic: into-english
any:
  germanic: pieces-into-english
  any: indic
