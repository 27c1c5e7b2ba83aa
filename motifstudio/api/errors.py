"""Errors and notices in Python's terms, where the commands speak of flags."""

import re
from collections.abc import Mapping
from typing import TypeVar

from pydantic import ValidationError

from motifstudio.analyses.common.settings import Settings
from motifstudio.core.errors import UserError

Checked = TypeVar("Checked", bound=Settings)


class SettingError(UserError, ValueError, TypeError):
    """A keyword is unknown, or its value is not allowed."""


def checked(kind: type[Checked], keywords: Mapping[str, object]) -> Checked:
    """From those of the keywords that are its fields."""
    try:
        return kind(**{key: keywords[key] for key in keywords if key in kind.model_fields})
    except ValidationError as error:
        first = error.errors()[0]
        given = "".join(f"{key}={keywords.get(str(key))!r}: " for key in first["loc"][:1])
        raise SettingError(given + first["msg"].removeprefix("Value error, ")) from None


def without_flags(text: str) -> str:
    """
    >>> without_flags("Say which with --read rows=Letters or --read 'sheet=Run 2'.")
    'Say which with read(path, rows="Letters") or read(path, sheet="Run 2").'
    """
    text = re.sub(r"--read (?:'(\w+)=([^']*)'|(\w+)=(\w+))", r'read(path, \1\3="\2\4")', text)
    return re.sub(r"(?<= )--([a-z]+)\b", r"\1=", text)
