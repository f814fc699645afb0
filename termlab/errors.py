"""The one exception that users are meant to read."""


class TermLabError(ValueError):
    """Bad input or settings. The message is plain text that says what to change."""
