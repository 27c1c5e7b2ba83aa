"""From version 1 to version 2."""

from collections.abc import Callable

from motifstudio.project.migrations.stored import Stored
from motifstudio.project.migrations.version_1_views import figure_size, options, view_id


def _pose(record: Stored) -> None:
    record.id, fields = "view snapshot", record.fields
    fields["view"] = view_id(fields.pop("tab"))
    fields["state"] = options(fields["view"], fields["state"])


def _panel(record: Stored) -> None:
    record.fields["snapshot"] = record.fields.pop("pose")


def _sheet(record: Stored) -> None:
    record.id = "figure page"


def _document(record: Stored) -> None:
    """The size of a panel's figure depends on what it shows, which only the document knows."""
    contents = {item.fields["key"]: item.fields["content"] for item in record.fields["items"]}
    pages = (content for content in contents.values() if content.id == "figure page")
    for snapshot in {panel.fields["snapshot"] for page in pages for panel in page.fields["panels"]}:
        fields = snapshot.fields
        size = fields.pop("size")
        if content := contents.get(fields["address"].fields["key"]):
            fields["state"] |= figure_size(fields["view"], fields["state"], size, content)


def _project(record: Stored) -> None:
    """The state without a title says which tab is in front."""
    record.fields["view_states"] = {
        (address, view_id(title)): (
            options(view_id(title), state) if title else {"tab": view_id(state["tab"])}
        )
        for (address, title), state in record.fields["view_states"].items()
    }


def _scanned_motif(record: Stored) -> None:
    """A matrix now carries its own tree and rules."""
    record.id = "matrix"
    record.fields |= record.fields.pop("matrix").fields


EDITS: dict[str, Callable[[Stored], None]] = {
    "pose": _pose,
    "panel": _panel,
    "sheet": _sheet,
    "document": _document,
    "project": _project,
    "scanned motif": _scanned_motif,
}
"""By a record's id in version 1."""


def migrate(records: list[Stored]) -> None:
    """In the file's order, so those that a record refers to are edited before it."""
    for record in records:
        if edit := EDITS.get(record.id):
            edit(record)
