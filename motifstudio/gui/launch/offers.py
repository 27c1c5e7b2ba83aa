"""Choices among things that are not settings, added to a form."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from motifstudio.gui.controls.forms import Place, SettingsForm
from motifstudio.gui.controls.widgets import Chooser, choice

Option = TypeVar("Option")
Other = TypeVar("Other")


class Offer(Generic[Option]):
    """A choice in a form. Calling it gives what is chosen."""

    def __init__(self, box: Chooser | None, options: Sequence[tuple[str, Option]]) -> None:
        self._box, self._all, self.options = box, options, options

    def __call__(self) -> Option:
        return self.options[self._box.currentIndex() if self._box else 0][1]

    def follow(self, leader: "Offer[Other]", suits: Callable[[Option, Other], bool]) -> None:
        """From now on, list only what suits the leader's choice."""

        def narrow() -> None:
            self.options = [each for each in self._all if suits(each[1], leader())]
            if self._box:
                self._box.offer([name for name, _ in self.options])
                self._box.setEnabled(bool(self.options))

        narrow()
        if leader._box:
            leader._box.currentIndexChanged.connect(narrow)


def offer(
    form: SettingsForm[Any],
    title: str,
    description: str,
    options: Sequence[tuple[str, Option]],
    place: Place = "first",
    chosen: int = 0,
    even_one: bool = False,
) -> Offer[Option]:
    """Add a choice, unless there is just one."""
    if len(options) == 1 and not even_one:
        return Offer(None, options)
    box = choice(title)
    box.addItems([name for name, _ in options])
    box.setCurrentIndex(chosen)
    form.add(title, box, description, place)
    return Offer(box, options)
