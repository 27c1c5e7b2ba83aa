"""Which model gives some sequences the shortest message."""

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.analyses.common.messages import shown_messages
from motifstudio.figures.views.comparison import ComparisonPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import label
from motifstudio.gui.views.models.models import MESSAGE_LENGTH
from motifstudio.gui.views.view import View

PROBABILITY = "That it is the right one of these models, if all were as likely beforehand."
COMPARISON_GUIDE = {
    **MESSAGE_LENGTH,
    "null": "Every letter is equally likely.",
    "markov0, markov1, …": "Each letter depends on that many letters before it.",
    "repeats": "Stretches are imperfect copies of earlier ones; in DNA, on either strand.",
    "experts": "Many predictors are mixed by their recent success. "
    "It learns as it goes, so there is no model to state.",
}


class ComparisonView(View[ComparisonPresenter]):
    def build(self) -> None:
        comparison = self.presenter.content
        messages, letters = comparison.messages, max(comparison.letters, 1)
        model, data, total, probability = zip(*shown_messages(messages), strict=True)
        rates = [f"{message.total_bits / letters:.4f}" for message in messages]
        columns = [DataColumn("", [message.name for message in messages], "Model", 110)] + [
            DataColumn("", range(len(messages)), title, width, meaning, texts.__getitem__)
            for title, meaning, width, texts in (
                ("Model bits", "H: the cost of stating it.", 110, model),
                ("Data bits", "D|H: the cost of the data given it.", 130, data),
                ("Total", "The two together.", 130, total),
                ("Per letter", "The total, for each letter.", 90, rates),
                ("Probability", PROBABILITY, 100, probability),
            )
        ]
        numbers = ColumnTable("Message lengths", self.theme, columns)
        self.bars = self.canvas_of("messages", "Message lengths")
        self.add_panes(messages=(self.bars, 4), table=(numbers, 3))
        self.add_section("MODELS", *map(label, comparison.notices))
        self.explain_terms(COMPARISON_GUIDE)
