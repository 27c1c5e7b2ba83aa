"""The Analyse menu, made from the declarations."""

from functools import partial
from itertools import groupby

from motifstudio.analyses import registry
from motifstudio.analyses.common.declaration import Analysis, MenuEntry
from motifstudio.gui.commands.command import Command, Menu, given
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.launch import form
from motifstudio.gui.shell.frame import Frame


def menu(window: Frame, the: Targets) -> Menu:
    for _, group in groupby(_entries(), lambda each: each[1].order // 10):
        for text, entry, analysis in group:
            plan = partial(form.plan, window.runner, analysis)
            yield Command(text, plan, entry.shortcut, entry.icon, entry.tip)
        yield None
    plan_again = given(the.result, partial(form.ask_again, window.runner))
    yield Command("Run again with changes…", plan_again, "Ctrl+R")
    idle, status = "Nothing is running.", window.status
    yield Command("Cancel", lambda: status.cancel if status.cancellable else idle, "Ctrl+.")


def texts(with_icon: bool) -> list[str]:
    return [text for text, entry, _ in _entries() if bool(entry.icon) == with_icon]


def _entries() -> list[tuple[str, MenuEntry, Analysis]]:
    found = [(a.menu.verb + "…" * form.asks(a), a.menu, a) for a in registry.every() if a.menu]
    return sorted(found, key=lambda each: each[1].order)
