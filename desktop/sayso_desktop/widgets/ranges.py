"""Asks where Explore should look for pitch and formants."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from sayso.errors import InputError
from sayso.features.contours import Ranges
from sayso.features.pitch import HIGHEST_HZ, LOWEST_HZ, PitchRange
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.question import Question

_ADVICE = (
    "Narrow the pitch range if a creak or a hum is taken for the voice. Five formants are sought below the "
    "ceiling: raise it if a false one shows between F1 and F2, and lower it if two run together."
)
_TYPICAL = {5000: " (a man)", 5500: " (a woman)", 6500: " (a child)"}
_CEILINGS = {None: "Follows the pitch"} | {
    hertz: f"{hertz:,} Hz{_TYPICAL.get(hertz, '')}" for hertz in range(4000, 8001, 250)
}


def ask_ranges(parent: QWidget, present: Ranges, then: Callable[[Ranges], object]) -> None:
    floor = _pitch_field("Lowest pitch", present.pitch.floor_hz)
    ceiling = _pitch_field("Highest pitch", present.pitch.ceiling_hz)
    formants = Options("Formant ceiling", _CEILINGS, lambda: None)
    formants.pick(present.formant_ceiling_hz)
    form = QFormLayout()
    for part in (floor, ceiling, formants):
        form.addRow(part.accessibleName(), part)
    question = Question(parent, "Pitch range and formant ceiling", _ADVICE, form)

    def apply() -> None:
        try:
            ranges = Ranges(PitchRange(floor.value(), ceiling.value()), formants.value)
        except InputError as error:
            question.complain(str(error))
            return
        question.accept()
        then(ranges)

    question.offer("Measure again", apply)
    question.open()


def _pitch_field(name: str, hertz: int) -> QSpinBox:
    box = QSpinBox(suffix=" Hz", minimum=LOWEST_HZ, maximum=HIGHEST_HZ, singleStep=10)
    box.setAccessibleName(name)
    box.setValue(hertz)
    return box
