"""The demo's steps, worked out in a vault of their own, with all that the window shows of each."""

from dataclasses import dataclass

from sayso.arrays import Samples
from sayso.audio import files
from sayso.decision.verdict import Ranking, Verdict
from sayso.diagnostics import demo
from sayso.progress import Progress
from sayso.recognizer import Recognizer
from sayso_desktop.view_models.wording import Statement, of_ranking, of_verdict


@dataclass(frozen=True)
class Scene:
    step: demo.Step
    samples: Samples
    finding: Statement
    trace: list[tuple[float, float]]


def scenes(models: Recognizer, progress: Progress) -> list[Scene]:
    found: list[Scene] = []
    with models.sibling() as recognizer:
        for step in demo.run(recognizer):
            found.append(_scene(recognizer, step))
            progress("Running the demo voices through Sayso…", len(found), demo.STEP_COUNT)
    return found


def _scene(recognizer: Recognizer, step: demo.Step) -> Scene:
    samples, name = files.read(step.audio), step.name or ""
    match step.result:
        case Verdict() as verdict:
            return Scene(step, samples, of_verdict(verdict, name), recognizer.trace(name, step.audio))
        case Ranking() as ranking:
            return Scene(step, samples, of_ranking(ranking), [])
        case None:
            message = "You heard the first sentence. All of them together make the voiceprint."
            return Scene(step, samples, Statement("good", f"{name} is enrolled", message), [])
