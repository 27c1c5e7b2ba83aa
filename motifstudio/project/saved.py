"""What a project file holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from motifstudio.project.address import Address, ViewState
from motifstudio.project.document import Document, new_key
from motifstudio.project.paper import Paper
from motifstudio.project.selection import Selection


@dataclass(frozen=True, eq=False)
class Project:
    """The document, and how it was being looked at."""

    document: Document = field(default_factory=Document)
    address: Address | None = None
    selections: Mapping[int, Selection] = field(default_factory=dict)
    """By the key of an input."""
    view_states: Mapping[tuple[Address, str], ViewState] = field(default_factory=dict)
    paper: Paper = field(default_factory=Paper)
    last_key: int = field(default_factory=new_key)
    """Items made after reopening get higher keys, so none is taken for one that was removed."""
    from_command: bool = False
    """The command's next run would replace the file, so the window does not save work into it."""

    def selection(self, key: int) -> Selection:
        return self.selections.get(self.document.input_of(key).key, Selection())
