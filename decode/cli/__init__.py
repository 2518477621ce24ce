"""The decoding commands."""
