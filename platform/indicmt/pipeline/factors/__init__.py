"""Factored models: stems, tags and word classes beside the words."""
