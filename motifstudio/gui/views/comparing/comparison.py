"""Which model gives some sequences the shortest message."""

from collections.abc import Callable

from motifstudio.analyses.common.messages import shown_messages
from motifstudio.analyses.compare import Comparison
from motifstudio.core import wording
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import label, panes
from motifstudio.gui.views import captions
from motifstudio.gui.views.models.models import MESSAGE_LENGTH
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

PROBABILITY = "That it is the right one of these models, if all were as likely beforehand."
GUIDE = {
    **MESSAGE_LENGTH,
    "null": "Every letter is equally likely.",
    "markov0, markov1, …": "Each letter depends on that many letters before it.",
    "repeats": "Stretches are imperfect copies of earlier ones; in DNA, on either strand.",
    "experts": "Many predictors are mixed by their recent success. "
    "It learns as it goes, so there is no model to state.",
}


class ComparisonView(View):
    title = "Models"

    def __init__(self, workspace: Workspace, address: Address, comparison: Comparison) -> None:
        super().__init__(workspace, address)
        self.comparison = comparison
        messages, letters = comparison.messages, max(comparison.letters, 1)
        self.headline.setText(comparison.summary)
        self.bars = Canvas(MessagesFigure(self.theme, messages), "Message lengths", scrolls=False)
        shown = shown_messages(messages)
        numbers = ColumnTable("Message lengths", self.theme)
        numbers.display(
            len(messages),
            [
                TableColumn("Model", "", 110, lambda i: messages[i].name),
                TableColumn(
                    "Model bits",
                    "H: the cost of stating it.",
                    110,
                    lambda i: shown[i].model,
                    True,
                ),
                TableColumn(
                    "Data bits",
                    "D|H: the cost of the data given it.",
                    130,
                    lambda i: shown[i].data,
                    True,
                ),
                TableColumn(
                    "Total",
                    "The two together.",
                    130,
                    lambda i: shown[i].total,
                    True,
                ),
                TableColumn(
                    "Per letter",
                    "The total, for each letter.",
                    90,
                    lambda i: f"{messages[i].total_bits / letters:.4f}",
                    True,
                ),
                TableColumn("Probability", PROBABILITY, 100, lambda i: shown[i].probability, True),
            ],
        )
        self.body.addWidget(panes((self.bars, 4), (numbers, 3)), 1)
        self.add_to_inspector(label("MODELS", "section"), *map(label, comparison.notices))
        self.explain_terms(GUIDE)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.bars.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        comparison, context = self.comparison, self.item.sources.get("context")
        letters = wording.counted(comparison.letters, comparison.sequences.alphabet.unit)
        given = f", given {context.name}" if context else ""
        return captions.paragraph(
            f"Models of {self.subject} ({letters}){given}, compared by message length.",
            captions.message_key(self.bars.figure),
            comparison.summary,
        )

    def table(self) -> Callable[[], Table]:
        return self.comparison.table
