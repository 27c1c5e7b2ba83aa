"""Which models the information track shows, and how smoothly."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from motifstudio.analyses.compare.cost_track import TrackChoice
from motifstudio.core.alphabet import Alphabet
from motifstudio.gui.controls.forms import add_row, form_layout
from motifstudio.gui.controls.widgets import choice, column, label
from motifstudio.gui.views.memory import Memory

WINDOWS = (5, 20, 100, 500, 2_000, 10_000, 100_000)


class TrackOptions(QWidget):
    edited = Signal()

    def __init__(self, names: Sequence[str], alphabet: Alphabet, memory: Memory) -> None:
        """`names` has the best model first."""
        super().__init__()
        self.shown = {name: QCheckBox(name) for name in names}
        grid = QGridLayout()
        for index, box in enumerate(self.shown.values()):
            box.setChecked(index == 0)
            box.toggled.connect(self.edited)
            grid.addWidget(box, *divmod(index, 2))
        self.baseline = choice("", {"Nothing": None, **{name: name for name in names}})
        widths = {f"{window:,} {alphabet.unit}s": window for window in WINDOWS}
        self.window_size = choice("", {"Follow the zoom": None, **widths})
        form = form_layout()
        add_row(
            form, "Subtract", self.baseline, "Show differences: below zero, a model beats this one."
        )
        add_row(form, "Smoothing", self.window_size, "The window that costs are averaged over.")
        memory.keep_controls(baseline=self.baseline, smoothing=self.window_size)
        memory.keep_controls(**{f"show {name}": box for name, box in self.shown.items()})
        for chooser in (self.baseline, self.window_size):
            chooser.currentIndexChanged.connect(self.edited)
        self.setLayout(column(label("TRACK", "section"), grid, form))

    def value(self) -> TrackChoice:
        names = tuple(name for name, box in self.shown.items() if box.isChecked())
        return TrackChoice(names, self.baseline.currentData(), self.window_size.currentData())
