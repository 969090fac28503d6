"""Tagging and dependency parsing."""
