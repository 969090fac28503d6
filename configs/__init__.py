"""Built-in named systems, as YAML."""
