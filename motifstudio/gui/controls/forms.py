"""A form made from an analysis's settings."""

from collections.abc import Callable, Collection
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from motifstudio.analyses.settings import Advanced, Labels, Settings
from motifstudio.gui.controls.widgets import NumberBox, button, choice, framed, label, row, tooltip

Model = TypeVar("Model", bound=Settings)

AUTOMATIC = "Automatic"
Place = Literal["first", "usual", "advanced"]


class Editor(NamedTuple):
    widget: QWidget
    edited: SignalInstance
    read: Callable[[], object]
    write: Callable[[Any], object]


class SettingsForm(QWidget, Generic[Model]):
    edited = Signal()

    def __init__(self, settings: Model, without: Collection[str] = ()) -> None:
        """`without` names fields, or values as "field=value", that do not apply here."""
        super().__init__()
        self._settings = settings
        self.editors: dict[str, Editor] = {}
        self._rows = form_layout()
        self._leading = 0
        self._advanced: list[QWidget] = []
        self._handle = button("Advanced ›", self._toggle_advanced, role="link")
        self._handle_row = framed(row(self._handle, None))
        self._rows.addRow(self._handle_row)
        self._rows.setRowVisible(self._handle_row, False)
        self.setLayout(self._rows)
        for name, field in type(settings).model_fields.items():
            if name not in without:
                self._add_field(name, field, without)
        self.display(settings)

    def add(self, title: str, widget: QWidget, description: str, place: Place = "usual") -> None:
        advanced = place == "advanced"
        usual = self._rows.rowCount() - len(self._advanced) - 1
        row_number = {"first": self._leading, "usual": usual, "advanced": -1}[place]
        add_row(self._rows, title, widget, description, row_number)
        self._leading += place == "first"
        if advanced:
            self._advanced.append(widget)
            self._rows.setRowVisible(widget, False)
            self._rows.setRowVisible(self._handle_row, True)

    def in_order(self) -> list[QWidget]:
        """Its controls from top to bottom, which is not the order that they were made in."""
        field = QFormLayout.ItemRole.FieldRole
        cells = (self._rows.itemAt(index, field) for index in range(self._rows.rowCount()))
        widgets = (cell.widget() for cell in cells if cell)
        return [self._handle if w is self._handle_row else w for w in widgets if w]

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

    def _add_field(self, name: str, field: FieldInfo, without: Collection[str]) -> None:
        dropped = [entry.partition("=")[2] for entry in without if entry.startswith(f"{name}=")]
        editor = self.editors[name] = _editor(field, dropped)
        editor.edited.connect(lambda: self.edited.emit())
        title, description = field.title or name, field.description or ""
        self.add(
            title, editor.widget, description, "advanced" if Advanced in field.metadata else "usual"
        )

    def _toggle_advanced(self) -> None:
        opening = self._advanced[0].isHidden()
        for widget in self._advanced:
            self._rows.setRowVisible(widget, opening)
        self._handle.setText("Fewer options" if opening else "Advanced ›")


def form_layout() -> QFormLayout:
    layout = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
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
        return Editor(
            line, line.editingFinished, line.text, lambda value: line.setText(f"{value:g}")
        )
    return _number_editor(field, kind is int, optional)


def _choice_editor(field: FieldInfo, values: list[str | None]) -> Editor:
    labels = next((note.by_value for note in field.metadata if isinstance(note, Labels)), {})
    options: dict[str, object] = {
        AUTOMATIC if v is None else labels.get(v, v.replace("-", " ").capitalize()): v
        for v in values
    }
    box = choice("", options)
    return Editor(
        box,
        box.currentIndexChanged,
        box.currentData,
        lambda v: box.setCurrentIndex(values.index(v)),
    )


def _bound(field: FieldInfo, *names: str) -> float:
    return next(
        float(getattr(m, name)) for m in field.metadata for name in names if hasattr(m, name)
    )


def _number_editor(field: FieldInfo, whole: bool, optional: bool) -> Editor:
    low, high = _bound(field, "ge", "gt"), _bound(field, "le", "lt")
    decimals = 0 if whole else 2 if high <= 1 else 1
    spin = NumberBox(decimals, 0.05 if decimals == 2 else 1)
    # One step below the range stands for "work it out".
    automatic = low - spin.singleStep()
    spin.setRange(automatic if optional else low, high)
    spin.setSpecialValueText(AUTOMATIC if optional else "")

    def read() -> float | None:
        return None if spin.value() < low else round(spin.value()) if whole else spin.value()

    return Editor(
        spin, spin.valueChanged, read, lambda v: spin.setValue(automatic if v is None else v)
    )
