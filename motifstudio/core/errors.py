"""The errors that are not bugs."""

import errno

_NO_MEMORY = (
    "can't start new thread",
    "can't allocate lock",
    "failed to map segment",
    "cannot map zero-fill pages",
    "cannot allocate memory",
    "bad_alloc",
)
"""What Python, the loader of libraries and C++ say in place of a `MemoryError`."""


class UserError(Exception):
    """The input or the settings cannot work. The message is one line for the user to read."""


class Cancelled(Exception):
    """The job was asked to stop."""


def out_of_memory(error: BaseException | None) -> bool:
    """Whether a lack of memory lies behind the error, however libraries have wrapped it."""
    if error is None:
        return False
    return (
        isinstance(error, MemoryError)
        or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
        or (
            isinstance(error, (ImportError, OSError, RuntimeError))
            and any(words in str(error).lower() for words in _NO_MEMORY)
        )
        or out_of_memory(error.__cause__ or error.__context__)
    )
