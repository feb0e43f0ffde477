import numpy as np

from sayso.models.embedding import SIZE
from sayso.scorers.voiceprint import Gallery, Voiceprint


def voiceprint(axis, channels=("wide", "narrow")):
    rng = np.random.default_rng(axis)
    view = {
        "embedding": {"embedding": np.eye(SIZE, dtype=np.float32)[axis]},
        "vowel": {"offsets": rng.random((4, 2))},
    }
    return Voiceprint(dict.fromkeys(channels, view), *rng.random((3, 3, 3)))


def test_a_voiceprint_comes_back_from_bytes_whole():
    stored = voiceprint(0, ["narrow"])
    again = Voiceprint.from_bytes(stored.to_bytes())

    np.testing.assert_equal(vars(again), vars(stored))
    assert again.channel_for("wide") == "narrow"


def test_a_gallery_ranks_by_likeness_and_can_leave_one_out():
    people = {"a": voiceprint(0), "b": voiceprint(1, ["narrow"]), "c": voiceprint(2)}
    gallery = Gallery({name: own.sketch for name, own in people.items()}, people.get)
    heard = np.zeros((2, SIZE))
    heard[0, :3] = 0.2, 0.9, 0.4

    assert gallery.nearest(heard, "wide", 2) == ["b", "c"]
    assert gallery.without("b").nearest(heard, "wide", 2) == ["c", "a"]
    assert [len(gallery), len(gallery.without("b")), len(gallery.without("nobody"))] == [3, 2, 3]
