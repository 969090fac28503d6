"""Extracting, scoring and storing translation rules."""
