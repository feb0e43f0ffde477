import sayso


def test_dir_lists_the_public_names_and_each_loads():
    public = [name for name in dir(sayso) if not name.startswith("_")]
    assert {"Recognizer", "Verdict", "evaluate", "InputError"} <= set(public)
    assert [getattr(sayso, name).__name__ for name in public] == sorted(sayso.__all__)
