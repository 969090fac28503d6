"""The `indicmt` command. Commands parse arguments and print; the work is done below."""
