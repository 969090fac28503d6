"""Training, search and tuning on integer corpora. Knows no language and no workspace."""
