"""Models side by side: what each costs to state, and what the data then cost."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsSceneResizeEvent

from motifstudio.analyses.common.messages import shown_messages
from motifstudio.core.message import Message
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.plot import Plot
from motifstudio.figures.theme import Theme

ROW = 30.0


class MessagesFigure(Plot):
    top = 26.0

    def __init__(self, theme: Theme, messages: Sequence[Message]) -> None:
        super().__init__(theme, "message length (bits)")
        self.messages = messages
        self.y_ticks = None
        advance = lettering.metrics(12, True).horizontalAdvance
        self.left = 14 + max(advance(message.name) for message in messages)
        self.usual_height = self.top + self.bottom + ROW * len(messages)
        high = max(1.0, *(message.total_bits for message in messages))
        least = min(message.data_bits for message in messages)
        # The totals usually differ by only a few per cent.
        low = max(least - 0.6 * (high - least) - 1, 0) if least > 0.7 * high else 0
        self.x_title += "; the axis does not start at 0" * bool(low)
        self.x_label_width = lettering.metrics().horizontalAdvance(f"{high:,.0f}") + 30
        self.set_ranges((low, high), (0, 1))

    @called_by_qt
    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        self.right = min(max(self.width / 4, 84), 190)
        super().resizeEvent(event)

    def draw_marks(self, painter: Painter) -> None:
        theme, area = self.theme, self.area
        blue, amber = theme.hues["blue"], theme.hues["amber"]
        self.draw_legend(painter, [("the data, given the model", blue), ("the model", amber)])
        best = min(self.messages, key=lambda m: m.total_bits)
        pitch = area.height() / len(self.messages)
        for index, message in enumerate(self.messages):
            y = area.top() + pitch * (index + 0.5)
            wins = message is best
            height = min(0.68 * pitch, 26)
            edges = area.left(), self.to_x(message.data_bits), self.to_x(message.total_bits)
            for left, right, colour in zip(edges, edges[1:], (blue, amber), strict=False):
                bar = QRectF(left, y - height / 2, right - left, height)
                painter.box(bar, theme.tint(colour, 1 if wins else 0.55))
            painter.text(self.left - 8, y, message.name, theme.ink, "right", 12, bold=wins)
            excess = message.total_bits - best.total_bits
            verdict = "shortest" if wins else f"+{excess:,.{0 if excess >= 10 else 1}f} bits"
            words, room = f"{verdict} · {message.detail}", self.width - edges[2] - 6
            fits = message.detail and lettering.metrics(bold=wins).horizontalAdvance(words) < room
            ink = theme.ink if wins else None
            painter.text(edges[2] + 6, y, words if fits else verdict, ink, bold=wins)

    def describe(self, point: QPointF) -> str:
        index = (point.y() - self.area.top()) / self.area.height() * len(self.messages)
        if not 0 <= index < len(self.messages):
            return ""
        message, shown = self.messages[int(index)], shown_messages(self.messages)[int(index)]
        return (
            f"{message.name} {message.detail}\nmodel {shown.model} bits\ndata {shown.data} bits\n"
            f"total {shown.total} bits\nprobability among these models {shown.probability}"
        )
