"""The figures that lie along a recording, under its spectrogram: the trellis, and the spotted classes."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from sayso.acoustic.evidence import Segment
from sayso_desktop.plots.papers.slide_plot import SlidePlot
from sayso_desktop.theme import Colours, faded
from sayso_desktop.view_models.papers.figures import TOP_HZ, PathFigure, SpottingFigure, TimeImage

Lane = tuple[float, float]  # its bottom and top, in pixels above the time axis


class TimePlot[Drawn](SlidePlot[Drawn]):
    """Heights are in pixels."""

    def __init__(self, name: str) -> None:
        super().__init__(name, left="", bottom="")

    @property
    def top_px(self) -> float:
        return self.height() - 1.3 * self.line_px

    def shade(self, shading: TimeImage, lane: Lane, ink: str, look: Colours) -> None:
        paper, full = (np.array(QColor(colour).getRgb()) for colour in (look.window, ink))
        inks = (paper + np.linspace(0, 1, 256)[:, None] ** 1.5 * (full - paper)).astype(np.uint8)
        image = pg.ImageItem(shading.shades, lut=inks, levels=(0, 255), axisOrder="col-major")
        image.setRect(QRectF(shading.start_s, lane[0], shading.end_s - shading.start_s, lane[1] - lane[0]))
        self.item.addItem(image)

    def tier(self, segments: Sequence[Segment], lane: Lane, colour: QColor) -> None:
        starts_s, ends_s = [each.start_s for each in segments], [each.end_s for each in segments]
        self.boxes(starts_s, ends_s, *lane, colour)

    def finish(self, spectrogram: TimeImage, lane: Lane, rows: list[tuple[float, str]]) -> None:
        """Set the axes. `rows` name what lies below the spectrogram's `lane`, from the bottom up."""
        rows = rows + [(float(np.interp(khz, (0, TOP_HZ / 1000), lane)), f"{khz} kHz") for khz in range(1, 5)]
        spaced: list[tuple[float, str]] = []
        for height_px, text in rows:
            if not spaced or height_px - spaced[-1][0] >= 0.75 * self.line_px:
                spaced.append((height_px, text))
        self.name_rows(spaced, self.width() / 6)
        axis, span = self.item.getAxis("bottom"), (spectrogram.start_s, spectrogram.end_s)
        _, ticks_s = axis.tickValues(*span, self.width() / self.zoom)[0]
        axis.setTicks([[(tick_s, f"{tick_s:g} s") for tick_s in ticks_s]])
        self.frame(span, (0, self.top_px))


class PathPlot(TimePlot[PathFigure]):
    def __init__(self) -> None:
        super().__init__("The best path through the trellis, under the spectrogram")

    def draw(self, figure: PathFigure, look: Colours) -> None:
        tier = 0.62 * self.top_px, 0.62 * self.top_px + 1.2 * self.line_px
        sound, count = (tier[1], self.top_px), len(figure.entries_s) - 1
        row_px = tier[0] / count
        self.shade(figure.spectrogram, sound, look.text, look)
        self.shade(figure.trellis, (0, tier[0]), look.series[5], look)
        self.tier(figure.phonemes, tier, faded(look.accent, 0.18))
        self.write([((p.start_s + p.end_s) / 2, sum(tier) / 2, p.label) for p in figure.phonemes], look.text)
        times_s, heights = figure.entries_s.repeat(2)[1:-1], row_px * (np.arange(count).repeat(2) + 0.5)
        for colour, width_px in ((look.card, 4.5), (look.series[1], 2.5)):
            self.line(times_s, heights, colour, width_px)
        words = [(row_px * (first + last) / 2, word) for word, first, last in figure.words]
        self.finish(figure.spectrogram, sound, words)


class SpottingPlot(TimePlot[SpottingFigure]):
    def __init__(self) -> None:
        super().__init__("The spotted classes, under the spectrogram")

    def draw(self, figure: SpottingFigure, look: Colours) -> None:
        tier_px, whole = 1.5 * self.line_px, figure.spectrogram
        four, two = (0.1 * tier_px, 1.1 * tier_px), (1.2 * tier_px, 2.2 * tier_px)
        sound = 2.3 * tier_px, self.top_px - 0.9 * tier_px
        self.shade(whole, sound, look.text, look)
        self.tier(figure.two_classes, sound, faded(look.accent, 0.14))
        hues = {"vowel": look.accent, "semivowel": look.series[2], "nasal": look.series[3]}
        for lane, segments in ((two, figure.two_classes), (four, figure.four_classes)):
            self.boxes([whole.start_s], [whole.end_s], *lane, faded(look.muted, 0.3))
            for label, hue in hues.items():
                self.tier([each for each in segments if each.label == label], lane, QColor(hue))
            least_s = 0.7 * self.line_px / self.width() * whole.end_s
            roomy = [each for each in segments if each.end_s - each.start_s > least_s]
            initials = [((s.start_s + s.end_s) / 2, sum(lane) / 2, s.label[0].upper()) for s in roomy]
            self.write(initials, look.card, face=self.face(0.9, bold=True))
        for place, (label, hue) in enumerate((hues | {"other": look.muted}).items()):
            self.write([(whole.end_s * (0.2 + place / 5), self.top_px, f"■ {label}")], hue, (0.5, 0))
        self.finish(whole, sound, [(sum(four) / 2, "4 classes"), (sum(two) / 2, "2 classes")])
