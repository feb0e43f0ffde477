"""The light and dark looks. Blue, teal and orange stay apart in the common kinds of colour blindness."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template
from typing import get_args

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from sayso_desktop.view_models.tone import Tone
from sayso_resources import FOLDER

ICONS = FOLDER / "icons"


@dataclass(frozen=True)
class Colours:
    window: str
    sidebar: str
    card: str
    hover: str
    line: str
    edge: str  # of things that can be clicked or typed in
    text: str
    muted: str
    button: str  # under white text
    accent: str
    good: str
    bad: str
    warning: str
    good_card: str
    bad_card: str
    warning_card: str
    series: tuple[str, ...]  # for curves and classes that have no meaning of their own

    def of(self, tone: Tone) -> str:
        return {"good": self.good, "bad": self.bad, "warning": self.warning, "accent": self.accent}[tone]


LIGHT = Colours(
    window="#f5f6f9", sidebar="#eaedf3", card="#ffffff", hover="#dfe4ed", line="#dde1e9", edge="#bcc4d1",
    text="#171c26", muted="#596474", button="#235fdc", accent="#1f5ad4",
    good="#00755e", bad="#b93d0a", warning="#8a6100",
    good_card="#e9f8f2", bad_card="#fef1ea", warning_card="#fdf7e2",
    series=("#0072b2", "#d55e00", "#009e73", "#b85c97", "#b88400", "#3d9bd1"),
)  # fmt: skip
DARK = Colours(
    window="#14171d", sidebar="#0e1015", card="#1d212a", hover="#2a303c", line="#2c323e", edge="#454e5f",
    text="#e9ecf2", muted="#9ba6b7", button="#2f6be6", accent="#7aabff",
    good="#3fd1ae", bad="#ff9466", warning="#f0c94d",
    good_card="#152a29", bad_card="#2d201e", warning_card="#29261b",
    series=("#56b4e9", "#ff8a47", "#2fc79c", "#dd95c0", "#f0e442", "#9fa8ff"),
)  # fmt: skip


def colours() -> Colours:
    """The colours in use now."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def faded(colour: str, opacity: float) -> QColor:
    faint = QColor(colour)
    faint.setAlphaF(opacity)
    return faint


def font(scale: float = 1.0, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    """The application's font at a multiple of its size, so that text follows the system's setting."""
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setWeight(weight)
    return scaled


class Theme(QObject):
    """Keeps the application in the chosen look: "light", "dark", or whichever the "system" has."""

    def __init__(self, choice: str, parent: QObject) -> None:
        super().__init__(parent)
        self._choice = choice
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self.choose(choice)

    def choose(self, choice: str) -> None:
        self._choice = choice
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        QGuiApplication.styleHints().setColorScheme(schemes.get(choice, Qt.ColorScheme.Unknown))  # title bars
        self._apply()

    def _apply(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        look = DARK if self._choice == "dark" or (self._choice == "system" and system_is_dark) else LIGHT
        if not app.styleSheet():
            app.setStyle("Fusion")
            app.setFont(_base_font())
        elif look is colours():
            return
        app.setPalette(_palette(look))
        app.setStyleSheet(_style_sheet(look))


def _base_font() -> QFont:
    base = QApplication.font()
    if QFontDatabase.hasFamily("Inter"):
        base.setFamilies(["Inter"])
    base.setPointSizeF(max(base.pointSizeF(), 10))
    return base


def _palette(look: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(look.card), QColor(look.window))
    for colour, roles in {
        look.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        look.card: (role.Base, role.ToolTipBase),
        look.window: (role.AlternateBase,),
        look.muted: (role.PlaceholderText,),
        look.button: (role.Highlight, role.Accent),
        look.accent: (role.Link,),
        "#ffffff": (role.HighlightedText,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette


def _style_sheet(look: Colours) -> str:
    washes = {
        f"{tone}_{kind}": faded(look.of(tone), opacity).name(QColor.NameFormat.HexArgb)
        for tone in get_args(Tone.__value__)
        for kind, opacity in (("wash", 0.13), ("rim", 0.4))
    }
    sheet = Template(Path(__file__).with_name("theme.qss").read_text(encoding="utf-8"))
    return sheet.substitute(asdict(look), **washes, icons=ICONS.as_posix())
