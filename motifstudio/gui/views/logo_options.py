"""The logo's switches and its right-click menu, as every view with a logo has them."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QMenu, QWidget

from motifstudio.analyses.logo import mirrored
from motifstudio.analyses.logo.settings import LogoSettings, unsuited_schemes
from motifstudio.core.alphabet import Alphabet
from motifstudio.figures.alignment import AlignmentFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.sequences import ONLY_STANDING_ALONE, DatasetPresenter
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.forms import Editor, SettingsForm
from motifstudio.gui.controls.logo_editors import (
    Style,
    StyleMenu,
    Swatches,
    position_editor,
    styled,
)
from motifstudio.gui.controls.widgets import button, column, label, row
from motifstudio.gui.views.view import View
from motifstudio.project.document import with_logo

ONLY_FOR_LETTERS = ("share_ambiguous", "skip_lowercase")
ONLY_FOR_NUCLEOTIDES = ("background=gc", "reverse_complement", "t_or_u")
RENUMBER = "Call the first stack shown 1. Right-click any stack to make it +1 or 0."
FOLDS = {
    "Range and numbering": ("from_position", "to_position", "first_position", "skip_zero"),
    "Appearance": ("title", "stacks_per_line", "t_or_u", "letter_colours", "footnote"),
    "Counting": ONLY_FOR_LETTERS,
}


class LogoOptions(QWidget):
    """They belong to the item or motif, so all its views agree and a change can be undone."""

    def __init__(self, view: View[Any], alphabet: Alphabet, without: Collection[str] = ()) -> None:
        """The view's logos must have their canvases already."""
        super().__init__()
        self.view, self.alphabet = view, alphabet
        self._presenter: Presenter[Any] = view.presenter
        logos = LogoFigure | AlignmentFigure
        self._canvases = [each for each in view.canvases.values() if isinstance(each.figure, logos)]
        self._locked = isinstance(self._canvases[0].figure, AlignmentFigure)
        unsuited = [
            *(["background=proteins"] if alphabet.is_nucleotide else ONLY_FOR_NUCLEOTIDES),
            *(f"colours={scheme}" for scheme in unsuited_schemes(alphabet)),
            *ONLY_STANDING_ALONE * self._locked,
        ]
        self.swatches = Swatches(alphabet, view.theme)
        editors: dict[str, Callable[[], Editor]] = {
            "from_position": partial(position_editor, "The start"),
            "to_position": partial(position_editor, "The end"),
            "letter_colours": self.swatches.editor,
        }
        self.form = SettingsForm(self._settings, [*without, *unsuited], FOLDS, editors)
        self.form.edited.connect(self._read_form)
        self.style_menu = StyleMenu(self, lambda: self._settings, self._apply_style)
        link = partial(button, role="link")
        self.styles = link("Styles…", self._offer_styles, "Save this look, or use a saved one.")
        self.keep = link("Keep this crop", self._keep_crop, "Make the selected columns the range.")
        self.uncrop = link("Uncrop", self._uncrop, "Show every column again.")
        self.renumber = link("Number from 1", lambda: self._store(self._from_one), RENUMBER)
        links = (self.keep, self.renumber, self.uncrop, self.styles)
        heading = row(label("LOGO", "section", wrap=False), None, *links, spacing=10)
        self.setLayout(column(heading, self.form))
        self._placing = "first_position" not in without
        for canvas in self._canvases * self._placing:
            canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            canvas.customContextMenuRequested.connect(partial(self._offer_menu, canvas))

    def display(self) -> None:
        """Bring the switches into line with the item's settings."""
        settings = self._settings
        self.form.display(settings)
        self.swatches.display(settings)
        self.form.show_field("gc_percent", settings.background == "gc")
        self.form.show_field("error_bars", settings.units == "bits")
        of_input = isinstance(self._presenter, DatasetPresenter)
        selected = of_input and self.view.selection.columns is not None
        self.keep.setVisible(selected and not self._locked)
        self.uncrop.setVisible(self._cropped and not selected)
        self.renumber.setVisible(self._cropped and not selected and settings != self._from_one)

    @property
    def _settings(self) -> LogoSettings:
        return self._presenter.logo_settings

    @property
    def _cropped(self) -> bool:
        uncropped = self._settings.cropped_to(None, None)
        return self._placing and not self._locked and self._settings != uncropped

    @property
    def _width(self) -> int:
        logo = self._canvases[0].figure.logo
        return logo.full_width if logo else 0

    @property
    def _from_one(self) -> LogoSettings:
        hidden = self._settings.crop(self._width).start if self._cropped else 0
        return self._numbered(1 - hidden, skip_zero=False)

    def _numbered(self, first: int, skip_zero: bool) -> LogoSettings:
        old = self._settings
        new = old.changed(first_position=first, skip_zero=skip_zero)
        return new.keeping_crop_of(old, self._width)

    def _store(self, settings: LogoSettings) -> None:
        if settings != self._settings:
            edited = with_logo(self.view.item, self._presenter.motif_in_view, settings)
            self.view.workspace.replace(edited)

    def _read_form(self) -> None:
        old, new = self._settings, self.form.value()
        moved = (old.numbering, old.reverse_complement) != (new.numbering, new.reverse_complement)
        self._store(new.keeping_crop_of(old, self._width) if moved else new)

    def _offer_styles(self) -> None:
        self.style_menu.popup(self.styles.mapToGlobal(self.styles.rect().bottomLeft()))

    def _apply_style(self, style: Style) -> None:
        self._store(styled(self._settings, style, self.alphabet))

    def _keep_crop(self) -> None:
        settings, selection = self._settings, self.view.selection
        if columns := selection.columns:
            columns = mirrored(columns, self._width) if settings.reverse_complement else columns
            self._store(settings.cropped_to(columns[0], columns[-1]))
            self.view.select(replace(selection, columns=None))

    def _uncrop(self) -> None:
        self._store(self._settings.cropped_to(None, None))

    def _offer_menu(self, canvas: Canvas[LogoFigure | AlignmentFigure], point: QPoint) -> None:
        stack, old = canvas.figure.column_at(QPointF(point)), self._settings
        if stack is None or canvas.figure.logo is None:
            return
        offers = {
            "Make this +1": self._numbered(-stack or 1, skip_zero=True),
            "Make this 0": self._numbered(-stack, skip_zero=False),
            "Number from 1": self._from_one,
        }
        if self._cropped:
            offers["Number as the input"] = self._numbered(1, skip_zero=False)
        if not self._locked:
            here = old.numbering.position(stack)
            offers["Start here"] = old.changed(from_position=here)
            offers["End here"] = old.changed(to_position=here)
            offers["Show every column"] = old.cropped_to(None, None)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, settings in offers.items():
            if text == "Start here":
                menu.addSeparator()
            menu.addAction(text, partial(self._store, settings)).setEnabled(settings != old)
        menu.popup(canvas.mapToGlobal(point))
