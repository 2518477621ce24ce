"""Builds modified Kneser-Ney language models. Internal: use `htr-lm`."""
