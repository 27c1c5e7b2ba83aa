"""A decorator for overridden methods that Qt calls."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def called_by_qt(method: Method) -> Method:
    """Lets a fault in the method be reported like any other, instead of ending the process.

    Python 3.11 makes no object of an exception from C, such as a division by zero, until it is
    caught, and PySide crashes on one that has none.
    """

    @wraps(method)
    def catching(*arguments: object) -> object:
        try:
            return method(*arguments)
        except Exception:
            raise

    return cast(Method, catching)
