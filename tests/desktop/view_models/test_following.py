import numpy as np

from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.models.demo_voices import demo_voices
from sayso.papers.spotter import Spotter
from sayso_desktop.view_models.following import ClassFollower

SPEECH = np.concatenate([read(path) for path, _ in demo_voices()[0].tests])


def vowel_frames(segments):
    frames = np.zeros(len(SPEECH) // 160 + 1, bool)
    for each in segments:
        frames[round(each.start_s * 100) : round(each.end_s * 100)] = each.label == "vowel"
    return frames


def test_segments_are_in_order_and_the_same_however_the_sound_arrives():
    follower, ends = ClassFollower(4), np.sort(np.random.default_rng(0).integers(0, len(SPEECH), 30))
    found = [segment for end in ends for segment in follower.follow(SPEECH[:end])]
    found += follower.follow(SPEECH, ended=True)
    assert found == ClassFollower(4).follow(SPEECH, ended=True)
    edges = [edge for segment in found for edge in (segment.start_s, segment.end_s)]
    assert edges == sorted(edges)


def test_it_finds_much_what_the_spotter_finds_in_the_whole():
    followed, whole = ClassFollower(4).follow(SPEECH, ended=True), Spotter.shipped(4).spot(SPEECH)
    assert np.mean(vowel_frames(followed) == vowel_frames(whole)) > 0.9


def test_faint_sounds_in_a_long_pause_are_not_raised_to_speech():
    found = ClassFollower(4).follow(np.concatenate([SPEECH, SPEECH / 100]), ended=True)
    assert found[-1].end_s < len(SPEECH) / RATE + 3
