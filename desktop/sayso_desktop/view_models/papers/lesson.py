"""What the teacher has chosen on the Papers page, which work that calls for, and which slide is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sayso.arrays import Samples
from sayso.audio import files
from sayso.models.demo_voices import demo_voices
from sayso.papers.matsui_furui import ALTERNATING, I_FIRST, ONLY_D
from sayso.progress import Progress
from sayso.recognizer import Recognizer
from sayso.text import prompts
from sayso.text.lexicon import pronounce
from sayso.text.sidecar import words_beside
from sayso.vault.records import Person
from sayso_desktop.view_models.papers.prompted import PromptedLesson, chain_slide
from sayso_desktop.view_models.papers.roster import MAX_SENTENCE_S, Roster, classmates
from sayso_desktop.view_models.papers.steps import STEPS, LessonStep, Paper, Slide, Slides
from sayso_desktop.view_models.papers.vowels import VowelLesson

type BuiltModels = PromptedLesson | VowelLesson

_MOST_KEPT = 4  # sets of models: enough to compare the three methods and the other paper


@dataclass(frozen=True)
class AdaptationMethod:
    label: str
    kind: str
    series: tuple[str, ...]
    usual: str


METHODS = {
    "continuous": AdaptationMethod("Continuous", "continuous", ONLY_D, "D^3"),
    "tied": AdaptationMethod("Tied mixtures", "tied", ONLY_D, "D^3"),
    "pdi": AdaptationMethod("PDI", "tied", (*ALTERNATING[1:], *I_FIRST), "D(ID)^4"),
}


@dataclass(frozen=True)
class ModelRecipe:
    """All that a set of models depends on."""

    people: tuple[Person, ...]  # none means the demo voices
    adaptation: tuple[str, str] | None  # the kind and the series; None for the vowel system


@dataclass(frozen=True, eq=False)
class LessonTake:
    name: str
    samples: Samples
    text: str
    is_demo: bool = False

    @classmethod
    def open(cls, path: Path) -> LessonTake:
        return cls(path.name, files.read(path, MAX_SENTENCE_S), words_beside(path) or "")

    @classmethod
    def example(cls, voice: int = 0, sentence: int = 0) -> LessonTake:
        """One of a demo voice's test sentences, which are not in its enrolment."""
        speaker = demo_voices()[voice]
        path, text = speaker.tests[sentence]
        return cls(f"{speaker.name}, sentence {sentence + 1}", files.read(path), text, is_demo=True)


class Lesson:
    """Belongs to the window's thread. `build`, and what `examination` returns, are for a worker."""

    def __init__(self, recognizer: Recognizer) -> None:
        self.paper: Paper = "matsui-furui"
        self.step = LessonStep.CHAIN
        self.method, self.series = "pdi", METHODS["pdi"].usual
        self.text = prompts.draw()
        self.take: LessonTake | None = None
        self.demo = True
        self.claimed = ""
        self.people: Mapping[str, Person] = {}
        self._text_is_typed = False
        self._demo_names = [voice.name for voice in demo_voices()]
        self._roster = Roster(recognizer)
        self._class: tuple[Person, ...] = ()
        self._built: dict[ModelRecipe, BuiltModels] = {}
        self._slides: Slides = {}
        self._place = 0  # among the slides of the step
        self.claim(None)

    # Choices. Each one that changes what is computed drops the slides.

    def set_people(self, people: Sequence[Person]) -> None:
        """The vault's people, as they are now. They take over from the demo voices when the first arrive."""
        found = {person.name: person for person in people}
        if found != self.people:
            demo = not found or (self.demo and bool(self.people))
            self.people, self._class, self._built = found, (), {}
            self.use_demo_voices(demo)

    def use_demo_voices(self, demo: bool) -> None:
        demo = demo or not self.people
        claimed = self.claimed if demo == self.demo else None
        if self.demo and not demo and self.take and self.take.is_demo:
            self.take = None
        self.demo = demo
        self.claim(claimed)

    def claim(self, name: str | None) -> None:
        """A name that is not on offer gives the first demo voice, or whoever was enrolled last."""
        if self.demo:
            self.claimed = name if name in self._demo_names else self._demo_names[0]
        else:
            person = self.people.get(name or "") or max(self.people.values(), key=lambda p: p.consented_at)
            self.claimed = person.name
            if person not in self._class:
                self._class = classmates(list(self.people.values()), person)
        self._roster.keep_only(self._class)
        self._slides = {}

    def choose_paper(self, paper: Paper) -> None:
        if paper != self.paper:
            self.paper, self._slides = paper, {}
            self.go_to(STEPS[paper][0])

    def choose_method(self, method: str) -> None:
        self.method = method
        self.choose_series(METHODS[method].usual)

    def choose_series(self, series: str) -> None:
        self.series, self._slides, self._place = series, {}, 0

    def set_text(self, text: str, typed: bool = False) -> None:
        self.text, self._slides, self._text_is_typed = " ".join(text.split()), {}, typed

    def set_take(self, take: LessonTake) -> None:
        """A take without words keeps a sentence that was typed for it, but not the last take's."""
        self.take = take
        self.set_text(take.text or (self.text if self._text_is_typed else ""))

    @property
    def names(self) -> list[str]:
        """Who can be claimed."""
        return self._demo_names if self.demo else list(self.people)

    @property
    def wants_example(self) -> bool:
        """With the demo voices, every step has something to show from the start."""
        return self.demo and self.take is None and not self._text_is_typed

    def prompt(self) -> str | None:
        """What a live take is to say; None for free speech. Raises InputError for an unknown word."""
        if not self.text and self.paper == "matsui-furui":
            self.set_text(prompts.draw())
        if self.text:
            pronounce(self.text)
        return self.text or None

    # Work

    @property
    def recipe(self) -> ModelRecipe:
        adaptation = (METHODS[self.method].kind, self.series) if self.paper == "matsui-furui" else None
        return ModelRecipe(() if self.demo else self._class, adaptation)

    def build(self, recipe: ModelRecipe, progress: Progress) -> BuiltModels:
        members = self._roster.members(recipe.people, progress)
        if recipe.adaptation:
            return PromptedLesson(members, *recipe.adaptation, progress)
        return VowelLesson(members, progress)

    def keep(self, recipe: ModelRecipe, models: BuiltModels) -> None:
        self._built = dict([*self._built.items(), (recipe, models)][-_MOST_KEPT:])

    def examination(self) -> Callable[[], Slides] | None:
        """The work that makes the slides for the present choices; None until `recipe` has been built."""
        models, samples = self._built.get(self.recipe), self.take.samples if self.take else None
        return partial(models.slides, self.claimed, self.text, samples) if models else None

    def show(self, slides: Slides) -> None:
        self._slides = slides

    @property
    def notes(self) -> str:
        """Who is registered, where that is not simply everyone."""
        notes = list(models.notes) if (models := self._built.get(self.recipe)) else []
        if not self.people:
            notes.append("Nobody is enrolled yet, so these are the demo voices, which are synthetic.")
        elif not self.demo and len(self._class) < len(self.people):
            count = f"{len(self._class)} of the {len(self.people):,} people"
            notes.insert(0, f"The page registers {count}, who were enrolled at about the same time.")
        return " ".join(notes)

    # Slides

    @property
    def slide(self) -> Slide | None:
        """None while the work for it has yet to be done."""
        if self.step == LessonStep.CHAIN:
            return chain_slide(self.text)
        slides = self._slides.get(self.step)
        return slides[min(self._place, len(slides) - 1)] if slides else None

    def go_to(self, step: LessonStep) -> None:
        self.step, self._place = step, 0

    def can_move(self, by: int) -> bool:
        return self._neighbour(by) is not None

    def move(self, by: int) -> None:
        """One slide forward (1) or back (-1), through the series of adaptation and from step to step."""
        self.step, self._place = self._neighbour(by) or (self.step, self._place)

    def _neighbour(self, by: int) -> tuple[LessonStep, int] | None:
        counts = {step: len(self._slides.get(step, ())) or 1 for step in STEPS[self.paper]}
        order = [(step, place) for step, count in counts.items() for place in range(count)]
        at = order.index((self.step, min(self._place, counts[self.step] - 1))) + by
        return order[at] if 0 <= at < len(order) else None
