"""The pair registry, the stages of a build, their cache, and the Translator."""
