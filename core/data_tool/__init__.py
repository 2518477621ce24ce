"""The `htr-data` command."""
