# The system that `default` stands for: source family, then target family, then a name from configs/.
# `any` fits every family. The closest fit wins, and the source counts before the target.
any:
  any: phrase
