"""The errors that are not bugs."""


class UserError(Exception):
    """The input or the settings cannot work. The message is one line for the user to read."""


class Cancelled(Exception):
    """The job was asked to stop."""
