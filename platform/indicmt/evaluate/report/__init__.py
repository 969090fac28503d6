"""A study of many pairs, as tables, plots and files."""
