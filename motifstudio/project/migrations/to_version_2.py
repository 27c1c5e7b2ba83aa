"""From version 1, which saved a view by its title, a choice by its label, and a figure by number.

The tables and the measurements here describe the window of that time, and so never change.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from motifstudio.project.migrations.stored import Stored

State = dict[str, Any]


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


class ViewLayout(NamedTuple):
    """The ids of a view's figures and panes, in the order of their numbers."""

    figures: str = ""
    """With "-" for one that neither scrolled nor zoomed."""
    panes: str = ""


LAYOUTS = {
    "alignment": ViewLayout("letters"),
    "sequences": ViewLayout("letters"),
    "logo": ViewLayout("logo"),
    "features": ViewLayout("map", "map table"),
    "regions": ViewLayout("", "lengths table"),
    "motifs": ViewLayout("logo"),
    "sites": ViewLayout("", "logos histogram table"),
    "chance": ViewLayout("", "curves table"),
    "map": ViewLayout("- - - map", "map histograms"),
    "chains": ViewLayout("", "bits sites table"),
    "known": ViewLayout("logos"),
    "contrast": ViewLayout("logos"),
    "dependence": ViewLayout("detail pairs", "pairs detail"),
    "models": ViewLayout("samples messages", "messages samples"),
    "trial": ViewLayout("matrix tree profile branched"),
    "path": ViewLayout("- path"),
    "posterior": ViewLayout("posterior"),
    "hits": ViewLayout("path", "table path"),
    "information": ViewLayout("copies dots track", "track dots copies"),
    "pairs": ViewLayout("alignment density", "density alignment"),
}
COMPARISON_LAYOUT = ViewLayout("messages", "messages table")
ONE_STRAND_MAP_LAYOUT = ViewLayout("- - map", "map histograms")

OPTION_IDS = {"cell width": "cell_width", "sorted by": "sorted_by_place"}
"""Any other option has kept its name."""
COMPARED_WITH = {"known": "library", "contrast": "other"}
VALUES: dict[str, dict[str, object]] = {
    "quantity": {
        "Probability": "probability",
        "Bits": "bits",
        "Frequency": "frequency",
        "Near-opt. P": "near_optimal_probability",
        "P-value": "p_value",
        "Q-value": "q_value",
    },
    "among": {
        "All candidates": "candidates",
        "Called sites": "called",
        "MAP solution": "map",
        "Frequency solution": "frequency",
        "Near-optimal solution": "near_optimal",
        "Centroid solution": "centroid",
        "All listed sites": "listed",
        "All hits": "hits",
        "Q-value ≤ 0.05": "significant",
    },
    "library": {"JASPAR 2026 CORE": "jaspar"},
    "arrows": {"Probability": "probability", "Sequences that take them": "count"},
    "baseline": {"Nothing": None},
    "smoothing": {"Follow the zoom": None}
    | {
        f"{letters:,} {unit}": letters
        for letters in (5, 20, 100, 500, 2_000, 10_000, 100_000)
        for unit in ("bases", "residues")
    },
}
"""By option and label."""

# Pixels of a view that went to something other than its scrolling figure.
SIDES, SCROLL_BAR, HEADLINE = 32, 12, 43
FINDER, ZOOM_BAR, RIVAL, OVERVIEW = 34, 28, 24, 52
LONGEST_WITHOUT_OVERVIEW = 30
PANES_OF = {
    "features": ("map", 2 / 5, ZOOM_BAR),
    "map": ("map", 2 / 3, ZOOM_BAR),
    "hits": ("path", 3 / 5, 0),
    "information": ("copies", 1 / 5, 0),
    "pairs": ("alignment", 2 / 5, 0),
}
"""By view: the figure that scrolled in a pane, the pane's usual share, and what else it held."""


def view_id(title: str) -> str:
    return "trial" if title == "Try a sequence" else title.lower()


def options(view: str, state: Mapping[str, Any]) -> State:
    layout = LAYOUTS.get(view, ViewLayout())
    if view == "models" and "seed" not in state:
        layout = COMPARISON_LAYOUT
    elif view == "map" and "figure 3 x" not in state:
        layout = ONE_STRAND_MAP_LAYOUT
    figures, panes = (dict(enumerate(ids.split())) for ids in layout)
    new: State = {}
    for name, value in state.items():
        if figure := re.fullmatch(r"figure (\d+) (\w+)", name):
            if (id := figures.get(int(figure[1]), "-")) != "-":
                new[f"{id}.{figure[2]}"] = value
        elif pane := re.fullmatch(r"panes 0 size (\d+)", name):
            new[f"{panes[int(pane[1])]}.pane"] = value
        else:
            id = COMPARED_WITH[view] if name == "compared with" else OPTION_IDS.get(name, name)
            new[id] = VALUES.get(id, {}).get(value, value)
    return new


def figure_size(view: str, state: State, size: tuple[int, int], content: Stored) -> State:
    """A panel had only the size of its whole view, and a hidden window found the figure's."""
    width, height = (min(max(side, 200), 8000) for side in size)
    width, height = width - SIDES, height - HEADLINE
    if view in PANES_OF:
        id, share, besides = PANES_OF[view]
        height = state.get(f"{id}.pane", round(share * height)) - besides
    elif view in ("alignment", "sequences") and content.id == "dataset":
        id = "letters"
        height -= FINDER + SCROLL_BAR * _overflows(content.fields["sequences"], state, width)
    elif view == "path" and content.id == "hmm":
        id = "path"
        states = len(content.fields["model"].fields["lanes"][0].fields["match"])
        height -= FINDER + RIVAL * (content.fields["alignment"] is not None)
        height -= OVERVIEW * (states > LONGEST_WITHOUT_OVERVIEW)
    elif view == "logo":
        id = "logo"
    else:
        return {}
    return {f"{id}.width": width, f"{id}.height": max(height, 1)}


def _overflows(sequences: Stored, state: State, width: int) -> bool:
    """Whether the letters needed a scroll bar beneath them. The names' width is an estimate."""
    offsets, names = sequences.fields["offsets"], sequences.fields["names"]
    columns = int((offsets[1:] - offsets[:-1]).max())
    columns = min(columns, 50) if len(names) == 1 else columns
    margin = min(max(16 + 6.5 * max(map(len, names[:200])), 76), 170)
    return bool(state.get("letters.x")) or margin + columns * state.get("cell_width", 13) > width


def migrate(records: list[Stored]) -> None:
    """In the file's order, so those that a record refers to are edited before it."""
    for record in records:
        if edit := EDITS.get(record.id):
            edit(record)
