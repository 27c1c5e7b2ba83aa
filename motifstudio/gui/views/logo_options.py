"""The logo's switches, as every view with a logo shows them."""

from collections.abc import Collection
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from motifstudio.analyses.logo import LogoSettings
from motifstudio.engine.alphabet import Alphabet
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.controls.widgets import column, label
from motifstudio.gui.views.view import View

ONLY_FOR_LETTERS = ("share_ambiguous", "skip_lowercase")


class LogoOptions(QWidget):
    """They belong to the item, so all its views agree and a change can be undone."""

    def __init__(self, view: View, alphabet: Alphabet, without: Collection[str] = ()) -> None:
        super().__init__()
        self.view = view
        nucleotides_only = ["background=gc", "reverse_complement"]
        unsuited = ["background=proteins"] if alphabet.is_nucleotide else nucleotides_only
        self.form = SettingsForm(view.item.logo, [*without, *unsuited])
        self.form.edited.connect(self._store)
        self.setLayout(column(label("LOGO", "section"), self.form))

    def current(self) -> LogoSettings:
        """The item's settings, with the switches brought into line with them."""
        settings = self.view.item.logo
        self.form.display(settings)
        self.form.show_field("gc_percent", settings.background == "gc")
        return settings

    def _store(self) -> None:
        workspace = self.view.workspace
        workspace.edit(
            workspace.document.replacing(replace(self.view.item, logo=self.form.value()))
        )
