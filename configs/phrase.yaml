description: Phrase-based translation with lexicalised reordering, the plain Moses recipe.
# No settings: this recipe is every component's defaults.
