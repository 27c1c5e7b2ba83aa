"""A form made from an analysis's settings, with any choices that are not settings."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from motifstudio.analyses.common.settings import Advanced, IfNone, Labels, Settings
from motifstudio.gui.controls.widgets import (
    Chooser,
    NumberBox,
    button,
    choice,
    framed,
    label,
    row,
    tooltip,
)

Model = TypeVar("Model", bound=Settings)

AUTOMATIC = "Automatic"
ADVANCED = "Advanced"
UNBOUNDED = 1e9
"""A number box needs limits, though a setting may have none."""
Place = Literal["first", "usual", "advanced"]
Option = TypeVar("Option")
Other = TypeVar("Other")


class Editor(NamedTuple):
    widget: QWidget
    edited: SignalInstance
    read: Callable[[], object]
    write: Callable[[Any], object]


class Fold:
    """Rows of a form that stay out of sight until their heading is clicked."""

    def __init__(self, rows: QFormLayout, title: str) -> None:
        self._rows, self._title = rows, title
        self.widgets: list[QWidget] = []
        self.handle = button(f"{title} ›", self.toggle, role="link")
        self.handle_row = framed(row(self.handle, None))
        rows.addRow(self.handle_row)

    def add(self, title: str, widget: QWidget, description: str) -> None:
        place = _controls(self._rows).index(self.handle_row) + len(self.widgets) + 1
        add_row(self._rows, title, widget, description, place)
        self._rows.setRowVisible(widget, False)
        self.widgets.append(widget)

    def toggle(self) -> None:
        opening = self.widgets[0].isHidden()
        for widget in self.widgets:
            self._rows.setRowVisible(widget, opening)
        self.handle.setText(f"{self._title} {'▾' if opening else '›'}")


class SettingsForm(QWidget, Generic[Model]):
    edited = Signal()

    def __init__(
        self,
        settings: Model,
        without: Collection[str] = (),
        folds: Mapping[str, Collection[str]] | None = None,
        editors: Mapping[str, Callable[[], Editor]] | None = None,
    ) -> None:
        """`without` names fields, or values as "field=value", that do not apply here.

        `folds` gathers fields under headings other than "Advanced", and `editors` makes the
        controls of fields that need special ones.
        """
        super().__init__()
        self._settings = settings
        self.editors: dict[str, Editor] = {}
        self.folds: dict[str, Fold] = {}
        self._rows = form_layout()
        self._leading = self._unfolded = 0
        self.setLayout(self._rows)
        fields = type(settings).model_fields
        headings = {name: heading for heading, names in (folds or {}).items() for name in names}
        for name in dict.fromkeys([*headings, *fields]):
            if name not in without:
                special = (editors or {}).get(name)
                editor = special() if special else _editor(fields[name], _dropped(name, without))
                self._add_field(name, fields[name], editor, headings.get(name))
        self.display(settings)

    def add(self, title: str, widget: QWidget, description: str, place: Place = "usual") -> None:
        if place == "advanced":
            self._fold(ADVANCED).add(title, widget, description)
            return
        row_number = self._leading if place == "first" else self._unfolded
        add_row(self._rows, title, widget, description, row_number)
        self._leading += place == "first"
        self._unfolded += 1

    def in_order(self) -> list[QWidget]:
        """Its controls from top to bottom, which is not the order that they were made in."""
        handles = {fold.handle_row: fold.handle for fold in self.folds.values()}
        return [handles.get(widget, widget) for widget in _controls(self._rows)]

    def value(self) -> Model:
        entered = {name: editor.read() for name, editor in self.editors.items()}
        return self._settings.model_validate(self._settings.model_dump() | entered)

    def display(self, settings: Model) -> None:
        self._settings = settings
        self.blockSignals(True)
        for name, editor in self.editors.items():
            if editor.read() != getattr(settings, name):
                editor.write(getattr(settings, name))
        self.blockSignals(False)

    def show_field(self, name: str, visible: bool) -> None:
        if name in self.editors:
            self._rows.setRowVisible(self.editors[name].widget, visible)

    def _add_field(self, name: str, field: FieldInfo, editor: Editor, heading: str | None) -> None:
        self.editors[name] = editor
        editor.edited.connect(lambda: self.edited.emit())
        heading = heading or ADVANCED * (Advanced in field.metadata)
        add = self._fold(heading).add if heading else self.add
        add(field.title or name, editor.widget, field.description or "")

    def _fold(self, heading: str) -> Fold:
        if heading not in self.folds:
            self.folds[heading] = Fold(self._rows, heading)
        return self.folds[heading]


def _controls(rows: QFormLayout) -> list[QWidget]:
    cells = (rows.itemAt(index, QFormLayout.ItemRole.FieldRole) for index in range(rows.rowCount()))
    return [widget for cell in cells if cell and (widget := cell.widget())]


def _dropped(name: str, without: Collection[str]) -> list[str]:
    return [entry.partition("=")[2] for entry in without if entry.startswith(f"{name}=")]


def form_layout(*rows: tuple[str, QWidget, str]) -> QFormLayout:
    """Each row is a title, a control and its description."""
    layout = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for each in rows:
        add_row(layout, *each)
    return layout


def add_row(
    layout: QFormLayout, title: str, widget: QWidget, description: str, place: int = -1
) -> None:
    widget.setAccessibleName(title)
    widget.setToolTip(tooltip(description))
    if isinstance(widget, QCheckBox):
        widget.setText(title)
        layout.insertRow(place, widget)
    else:
        caption = label(title, wrap=False)
        caption.setToolTip(widget.toolTip())
        layout.insertRow(place, caption, widget)


def _editor(field: FieldInfo, dropped: Collection[str]) -> Editor:
    optional = type(None) in get_args(field.annotation)
    kind = get_args(field.annotation)[0] if optional else field.annotation
    if get_origin(kind) is Literal:
        values = [value for value in get_args(kind) if value not in dropped]
        return _choice_editor(field, [None] * optional + values)
    if kind is bool:
        box = QCheckBox()
        return Editor(box, box.toggled, box.isChecked, box.setChecked)
    if kind is str:
        line = QLineEdit(placeholderText=AUTOMATIC * optional)
        return Editor(line, line.editingFinished, lambda: line.text().strip() or None, line.setText)
    if kind is float and any(0 < v < 1e-3 for v in (_bound(field, "ge", "gt"), field.default or 0)):
        # A p-value is typed as 1e-5, which a spin box cannot take.
        line = QLineEdit()
        return Editor(line, line.editingFinished, line.text, lambda v: line.setText(f"{v:g}"))
    return _number_editor(field, kind is int, optional)


def _choice_editor(field: FieldInfo, values: list[str | None]) -> Editor:
    labels = next((note.by_value for note in field.metadata if isinstance(note, Labels)), {})
    options: dict[str, object] = {
        AUTOMATIC if v is None else labels.get(v, v.replace("-", " ").capitalize()): v
        for v in values
    }
    box = choice("", options)
    return Editor(box, box.currentIndexChanged, box.currentData, box.choose)


def _bound(field: FieldInfo, *names: str) -> float:
    found = (getattr(m, name) for m in field.metadata for name in names if hasattr(m, name))
    return float(next(found, UNBOUNDED if "le" in names else -UNBOUNDED))


def limits(field: FieldInfo) -> tuple[float, float]:
    return _bound(field, "ge", "gt"), _bound(field, "le", "lt")


def _number_editor(field: FieldInfo, whole: bool, optional: bool) -> Editor:
    low, high = limits(field)
    decimals = 0 if whole else 2 if high <= 1 else 1
    spin = NumberBox(decimals, 0.05 if decimals == 2 else 1)
    # One step below the range stands for "work it out".
    automatic = low - spin.singleStep()
    spin.setRange(automatic if optional else low, high)
    none = next((note.label for note in field.metadata if isinstance(note, IfNone)), AUTOMATIC)
    spin.setSpecialValueText(none if optional else "")

    def read() -> float | None:
        return None if spin.value() < low else round(spin.value()) if whole else spin.value()

    def write(value: float | None) -> None:
        spin.setValue(automatic if value is None else value)

    return Editor(spin, spin.valueChanged, read, write)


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
