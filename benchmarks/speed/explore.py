"""What Explore computes for a sentence and for a long recording, without its window."""

from collections.abc import Iterator

from benchmarks.speed.figures import Row, duration, seconds
from benchmarks.speed.material import Material
from sayso import Recognizer
from sayso.arrays import Samples
from sayso.audio.files import read
from sayso.features.contours import Contours, Ranges
from sayso.features.spectrogram import WIDE_BAND
from sayso_desktop.view_models.explore import Exploration
from sayso_desktop.view_models.explore_export import write_textgrid
from sayso_desktop.view_models.following import ClassFollower

HEADER = ("", "One sentence", "30 sentences")

_COLUMNS = 1000


def rows(material: Material) -> Iterator[Row]:
    with Recognizer.throwaway(engine=material.engine) as recognizer:
        _, small, large = (
            _times_s(material, recognizer, sentences) for sentences in (1, 1, 30)
        )  # one warms up
    for step in small:
        yield step, duration(small[step]), duration(large[step])


def _times_s(material: Material, recognizer: Recognizer, sentences: int) -> dict[str, float]:
    path, text = material.long_take(material.speakers[0], sentences)
    samples, exploration = read(path), Exploration.read(path, lambda *_: None)
    exploration.text, sound = text, exploration.sound
    return {
        "Length of the sound": sound.duration_s,
        "Pitch, formants and intensity": seconds(_measure, samples),
        "The classes tier": seconds(ClassFollower(4).follow, samples, True),
        "Those, with both spotters' vowels": seconds(exploration.analyse, recognizer, lambda *_: None),
        "Word and phoneme tiers": seconds(exploration.align, recognizer),
        f"A spectrogram of the whole, {_COLUMNS:,} pixels wide": seconds(
            sound.shading.shades, exploration.viewport.whole, _COLUMNS, WIDE_BAND, sound.peak
        ),
        "Writing the TextGrid": seconds(write_textgrid, exploration, material.folder / "explored.TextGrid"),
    }


def _measure(samples: Samples) -> None:
    contours = Contours(Ranges())
    contours.feed(samples)
    contours.finish()
