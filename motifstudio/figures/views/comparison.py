"""Which model gives some sequences the shortest message."""

from collections.abc import Callable

from motifstudio.analyses.compare import Comparison, prose
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.views.captions import message_key
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.tables import Table


class ComparisonPresenter(Presenter[Comparison]):
    id, title = "models", "Models"

    def setup(self) -> None:
        self.headline = self.content.summary
        self.bars = self.add("messages", MessagesFigure(self.theme, self.content.messages), 345)

    def caption(self, whole: bool = True) -> str:
        source = self.item.sources.get("context")
        context = source.name if source else None
        return prose.of_messages(self.subject, context, self.content, message_key(self.bars))

    def table(self) -> Callable[[], Table]:
        return self.content.table
