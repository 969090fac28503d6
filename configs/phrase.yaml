description: Phrase-based translation with Moses's features, a smoothed and pruned phrase table, and MIRA tuning.
# No settings: this recipe is every component's defaults.
