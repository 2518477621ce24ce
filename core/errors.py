"""The error that users are meant to read."""


class HtrError(Exception):
    """Bad input or a missing requirement. The message names the file, the cause and the way out."""
