"""Finding, reading, splitting and cleaning parallel text."""
