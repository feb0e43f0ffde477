"""`Recognizer`, warm, on WAV files."""

from collections.abc import Iterator
from functools import partial
from statistics import mean, median

from benchmarks.speed import figures
from benchmarks.speed.figures import Row, compared, seconds, timed
from benchmarks.speed.material import Material
from benchmarks.speed.peer_stack import PeerStack
from sayso import Recognizer
from sayso.audio.files import duration_s
from sayso.engine import Engine

HEADER = figures.HEADER


def rows(material: Material) -> Iterator[Row]:
    yield from _verdicts(material)
    yield from _enrolments(material)
    yield from _crowd(material)


def _verdicts(material: Material) -> Iterator[Row]:
    peer = PeerStack(material.voice_model)
    voiceprints = {one.name: peer.enroll(path for path, _ in one.enrolment) for one in material.speakers}
    with (
        Recognizer(material.vault, engine=material.engine) as neural,
        Recognizer(material.vault, engine=Engine()) as built_in,
    ):
        built_in.refresh()
        verifiers = neural.verify, built_in.verify, lambda name, *take: peer.verify(voiceprints[name], *take)
        # In turns, so that a change in the machine's load falls on all three. The first round warms up.
        claims = [material.claims[-1], *material.claims]
        rounds = [[seconds(verify, *claim) for verify in verifiers] for claim in claims]
    neural_s, built_in_s, peer_s = map(median, zip(*rounds[1:], strict=True))
    length_s = median(duration_s(audio) for _, audio, _ in material.claims)
    yield compared(f"`verify` on {length_s:.1f} s with CAM++, against the peer stack", neural_s, peer_s, 15)
    yield compared("The same, built in only", built_in_s, peer_s, 40)


def _enrolments(material: Material) -> Iterator[Row]:
    speakers = material.speakers[:3]
    length_s = mean(sum(duration_s(path) for path, _ in one.enrolment) for one in speakers)
    for what, engine in (
        (f"`enroll` from {length_s:.0f} s, with CAM++", material.engine),
        ("The same, built in only", Engine()),
    ):
        engine.warm_up()
        with Recognizer(material.folder / f"{engine.fingerprint}.sayso", engine=engine) as recognizer:
            enrol = partial(recognizer.enroll, consent=True)
            yield timed(what, median(seconds(enrol, one.name, one.enrolment) for one in speakers), 0.45)


def _crowd(material: Material) -> Iterator[Row]:
    with Recognizer(material.crowd(10_000), engine=material.engine) as recognizer:
        # One take a speaker, so that the likeliest voiceprints come from the disk each time.
        times_s = [seconds(recognizer.identify, speaker.takes[0][0]) for speaker in material.speakers]
        yield timed("`identify` among 10,000 people", median(times_s[1:]), 0.1)
        yield timed("The first after opening the vault", times_s[0])
        times_s = [seconds(recognizer.verify, *claim) for claim in material.claims]
        yield timed("`verify` among 10,000 people", median(times_s))
