"""A view's own options, which are saved with the project under ids that never change."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar, cast

import numpy as np

from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.figure import Figure
from motifstudio.project.address import ViewState

Value = str | int | float | bool | None
Kept = TypeVar("Kept", bound=Value)

ANY_COUNT = range(2**31)
PIXELS = range(1, 8001)


@dataclass(eq=False)
class Option(Generic[Kept]):
    value: Kept
    allowed: Collection[Kept]
    """For a drop-down list, a mapping from each value to its label."""

    @property
    def labels(self) -> Mapping[Kept, str]:
        allowed = self.allowed
        return allowed if isinstance(allowed, Mapping) else {each: str(each) for each in allowed}

    @property
    def label(self) -> str:
        return self.labels[self.value]


class Options(Mapping[str, Value]):
    """Reads each value when asked, so that nothing has to report a change."""

    def __init__(self, saved: ViewState) -> None:
        self._saved = dict(saved)
        self._readers: dict[str, Callable[[], Value]] = {}
        self.lost: set[str] = set()
        """The options whose values no longer made sense, and gave way to the defaults."""

    def __getitem__(self, id: str) -> Value:
        value = self._readers[id]() if id in self._readers else self._saved[id]
        return value.item() if isinstance(value, np.generic) else value

    def __iter__(self) -> Iterator[str]:
        return iter(self._saved | self._readers)

    def __len__(self) -> int:
        return len(self._saved | self._readers)

    def add(self, id: str, default: Kept, allowed: Collection[Kept]) -> Option[Kept]:
        """It starts as it was left."""
        option = Option(default, allowed)
        option.value = self.keep(id, lambda: option.value, default, allowed)
        return option

    def offer(self, id: str, option: Option[Any], labels: Mapping[str, str]) -> None:
        """Change what can be chosen, keeping the choice if it is still there."""
        option.allowed = labels
        option.value = self.keep(id, lambda: option.value, next(iter(labels), None), labels)

    def flag(self, id: str, default: bool = False) -> Option[bool]:
        return self.add(id, default, (False, True))

    def keep(
        self, id: str, read: Callable[[], Value], default: Kept, allowed: Collection[Kept]
    ) -> Kept:
        """For a value that lives elsewhere. Returns what it was, if that is still allowed."""
        value = self.get(id)
        self._readers[id] = read
        if value is None:
            return default
        example = next((each for each in allowed if each is not None), None)
        if type(value) is type(example) and value in allowed:
            return cast(Kept, value)
        self.lost.add(id)
        return default

    def keep_viewport(self, id: str, figure: Callable[[], Figure], resize: bool) -> None:
        """Put back a figure's scrolling and zoom, and its size unless a window gives it one."""

        def edge(side: int) -> int | None:
            shown = figure()
            return round(shown.x_range[side]) if isinstance(shown, Browser) else None

        def pixels(side: str) -> int | None:
            size: int = round(getattr(figure(), side))
            return size if size in PIXELS else None

        shown = figure()
        width, height = (
            self.keep(f"{id}.{side}", partial(pixels, side), pixels(side) or 1, PIXELS)
            for side in ("width", "height")
        )
        if resize:
            shown.resize(width, height)
        shown.scroll_to(
            self.keep(f"{id}.x", lambda: figure().scrolled_x, shown.scrolled_x, ANY_COUNT),
            self.keep(f"{id}.y", lambda: figure().scrolled_y, shown.scrolled_y, ANY_COUNT),
        )
        start = self.keep(f"{id}.start", partial(edge, 0), 0, ANY_COUNT)
        end = self.keep(f"{id}.end", partial(edge, 1), 0, ANY_COUNT)
        if isinstance(shown, Browser) and start < min(end, shown.length):
            shown.look_at(start, min(end, shown.length))
