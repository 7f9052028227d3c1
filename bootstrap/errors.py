"""The error of a start or a build that cannot go on."""


class SetupError(Exception):
    """Its message says what the user can do about it."""
