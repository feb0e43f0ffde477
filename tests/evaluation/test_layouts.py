import pytest

from sayso.errors import InputError
from sayso.evaluation.corpus import open_corpus
from sayso.evaluation.layouts import list_recordings
from tests.evaluation.corpora import DEMO, hiss


def described(listing, *fields):
    return [tuple(getattr(each, field) for field in fields) for each in listing.recordings]


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("folder", ["train/dr2/{}", "dr2-{}"])
def test_timit_in_sphere_files(tmp_path, case, folder):
    for name in ("fcjf0", "mdab0"):
        for sentence in ("sa1", "sx37"):
            stem = f"{folder.format(name)}/{sentence}"
            hiss(tmp_path / case(f"{stem}.wav"), format="NIST")
            (tmp_path / case(f"{stem}.txt")).write_text("0 1600 She had your dark suit.\n")
            (tmp_path / case(f"{stem}.phn")).write_text("0 1600 h#\n")
    corpus = open_corpus(tmp_path)
    assert (corpus.layout, corpus.sexes, corpus.left_out) == ("TIMIT", {"fcjf0": "f", "mdab0": "m"}, ())
    test = corpus.tests[0]
    assert (test.text, test.region, test.phones.name) == ("She had your dark suit.", "dr2", case("sx37.phn"))


def test_librispeech_with_its_table_of_speakers_one_folder_up(tmp_path):
    (tmp_path / "SPEAKERS.TXT").write_text("; ID |SEX| SUBSET\n19   | F | dev-clean | 25.19 | Reader\n")
    chapter = tmp_path / "dev-clean/19/198"
    hiss(chapter / "19-198-0001.flac")
    (chapter / "19-198.trans.txt").write_text("19-198-0001 THIS LITTLE WORK\n")
    listing = list_recordings(tmp_path / "dev-clean")
    assert listing.layout == "LibriSpeech"
    assert described(listing, "speaker", "sex", "session", "text") == [("19", "f", "198", "this little work")]


def test_a_folder_for_each_speaker(tmp_path):
    for name in ("Zoe\u0308/monday/one.WAV", "Zoe\u0308/two.flac", "stray.wav", ".cache/hidden.wav"):
        hiss(tmp_path / name)
    (tmp_path / "Zoe\u0308/monday/one.txt").write_bytes(b"\xef\xbb\xbfHello,\r\nworld\r\n")
    (tmp_path / "Zoe\u0308/memo.wma").touch()
    (tmp_path / "Zoe\u0308/loop").symlink_to(tmp_path)
    listing = list_recordings(tmp_path)
    assert described(listing, "speaker", "session", "text") == [
        ("Zoë", "monday", "Hello, world"),
        ("Zoë", "", ""),
        ("", "", ""),
    ]
    assert sorted(each.path.name for each in listing.left_out) == ["memo.wma"]


def test_a_manifest_as_a_spreadsheet_saves_it(tmp_path):
    lines = [
        "\ufeffOur recordings;;;;",
        "Speaker;Audio;Sex;Role;Text",
        'Ada ;a\\1.wav;Female;Enrolment;"Yes; no"',
    ]
    lines += [";;;;", "ADA;a/2.wav;F;TEST.;", ";a/3.wav;;test;"]
    (tmp_path / "Manifest.CSV").write_bytes("\r\n".join(lines).encode())
    listing = list_recordings(tmp_path)
    assert described(listing, "path", "speaker", "sex", "role", "text") == [
        (tmp_path / "a/1.wav", "Ada", "f", "enroll", "Yes; no"),
        (tmp_path / "a/2.wav", "Ada", "f", "test", ""),
        (tmp_path / "a/3.wav", "", "", "test", ""),
    ]


def test_common_voices_table_and_others_with_their_own_column_names(tmp_path):
    clip = hiss(tmp_path / "clips/1.wav")
    (tmp_path / "validated.tsv").write_text(
        "client_id\tpath\tsentence\tgender\n7f\t1.wav\tHi.\tfemale_feminine\n"
    )
    (tmp_path / "own.csv").write_text("File name,Speaker ID,Transcript,Gender\nclips/1.wav,7f,Hi.,F\n")
    for corpus in (tmp_path, tmp_path / "own.csv"):
        assert described(list_recordings(corpus), "path", "speaker", "sex", "text") == [
            (clip, "7f", "f", "Hi.")
        ]


def test_take_2_comes_before_take_10(tmp_path):
    paths = [hiss(tmp_path / f"Ada_{number}.wav") for number in (1, 2, 10)]
    assert [each.path for each in list_recordings(tmp_path).recordings] == paths


def test_a_manifest_and_its_folder_are_the_same_corpus():
    assert list_recordings(DEMO) == list_recordings(DEMO / "utterances.tsv")


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(InputError, match=r"no folder or manifest at .*nowhere"):
        list_recordings(tmp_path / "nowhere")


def test_the_real_timit_sample(shared):
    corpus = open_corpus(shared / "timit")
    assert (corpus.layout, len(corpus.enrolment), len(corpus.recordings)) == ("TIMIT", 8, 80)
    assert all(each.phones and each.text[0].isalpha() for each in corpus.recordings)
