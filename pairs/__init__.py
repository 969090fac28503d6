"""Built-in languages, default systems and per-pair settings, as YAML."""
