"""A line to type in, with keys on the screen for a touch panel that has no keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from sayso_desktop.widgets.button import Button, Role
from sayso_desktop.widgets.layout import column, row

# Each layer is named by the key that leads to it. With Shift, they hold all of ASCII and most of Latin-1.
_LAYERS = {
    "abc": ("qwertyuiop", "asdfghjkl'", "zxcvbnm-"),
    "123": ("1234567890", "!?@#$%&*()", ".,:;/_+="),
    "àéñ": ("àáâãäåæçèé", "êëìíîïñòóô", "öøùúûüßł"),
}
_SHIFTED = dict(zip("!?@#$%&*()'-ß", '\\|~^`"<>[]{}ẞ', strict=True))


class TouchKeyboard(QWidget):
    def __init__(self, line: QLineEdit, action: str, submit: Callable[[], object]) -> None:
        """The keys type into `line`, and never take the focus from it."""
        super().__init__()
        self._line = line
        self._layer, self._shifted = "abc", False
        self._keys = [_key("", partial(self._type, at)) for at in range(len("".join(_LAYERS["abc"])))]
        self._shift = _key("Shift", self._toggle_shift)
        self._shift.setCheckable(True)
        rows = [
            row(*self._keys[:10], gap_px=0),
            row(*self._keys[10:20], gap_px=0),
            row(self._shift, *self._keys[20:], _key("Erase", line.backspace), gap_px=0),
            row(*(_key(name, partial(self.show_layer, name)) for name in _LAYERS), gap_px=0),
        ]
        rows[-1].addWidget(_key("Space", partial(line.insert, " ")), 5)
        rows[-1].addWidget(_key(action, submit, "primary"), 2)
        for keys in rows:
            for at in range(keys.count()):
                keys.setStretch(at, keys.stretch(at) or 1)
        self.setLayout(column(*rows, gap_px=0))
        self.show_layer("abc")

    def show_layer(self, name: str, shifted: bool = False) -> None:
        self._layer, self._shifted = name, shifted
        self._shift.setChecked(shifted)
        for key, character in zip(self._keys, "".join(_LAYERS[name]), strict=True):
            key.relabel(_SHIFTED.get(character, character.upper()) if shifted else character)

    def _toggle_shift(self) -> None:
        self.show_layer(self._layer, not self._shifted)

    def _type(self, at: int) -> None:
        self._line.insert(self._keys[at].accessibleName())
        if self._shifted or self._layer == "àéñ":
            self.show_layer("abc" if self._layer == "àéñ" else self._layer)


def _key(text: str, pressed: Callable[[], object], role: Role = "plain") -> Button:
    key = Button(text, pressed, role)
    key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return key
