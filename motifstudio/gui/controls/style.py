"""The look of the widgets, from the same theme as the figures."""

from importlib.resources import files
from string import Template

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from motifstudio.figures.parts import lettering
from motifstudio.figures.theme import DARK, LIGHT, Theme

RESOURCES = files("motifstudio.resources")


def theme_for(appearance: str) -> Theme:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return DARK if appearance == "dark" or (appearance == "system" and system_is_dark) else LIGHT


def apply(window: QWidget, theme: Theme) -> None:
    role = QPalette.ColorRole
    faint = theme.tint(theme.muted, 0.55)
    palette = QPalette(QColor(theme.panel), QColor(theme.ground))
    for colour, roles in [
        (theme.ground, [role.Base, role.ToolTipBase]),
        (theme.ink, [role.Text, role.WindowText, role.ButtonText, role.ToolTipText]),
        (theme.ink, [role.HighlightedText]),
        (theme.tint(theme.accent, 0.3), [role.Highlight]),
        (theme.accent, [role.Accent, role.Link]),
        (theme.muted, [role.PlaceholderText]),
    ]:
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(faint))
    QApplication.setPalette(palette)
    QApplication.setFont(lettering.font(13))
    sheet = Template((RESOURCES / "style.qss").read_text("utf-8")).substitute(
        vars(theme),
        faint=faint,
        highlight=theme.highlight,
        hover=theme.tint(theme.muted, 0.14),
        alarm=theme.tint(theme.danger, 0.13),
        resources=str(RESOURCES).replace("\\", "/"),
    )
    window.setStyleSheet(sheet)


def icon(name: str, theme: Theme, colour: str | None = None) -> QIcon:
    faint = theme.tint(theme.muted, 0.45)
    drawn: QIcon = qtawesome.icon(f"ph.{name}", color=colour or theme.muted, color_disabled=faint)
    return drawn


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icon.svg"))
