"""The error that stops an installation or a build."""


class SetupError(Exception):
    """A failed step of the set-up. Its message says what the user can do about it."""
