import pytest

from sayso_desktop.view_models.searching import matcher, named


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("zoe", "Zoë"),
        ("ZOE\u0308", "Zoë"),
        ("zoë", "Zoe"),
        ("o'neil", "Pat O’Neil"),
        ("  lovelace\u00a0ada ", "Ada Lovelace"),
        ("\ufeffada\u200b", "Ada"),
        ("strasse", "Straße"),
        ("", "Anyone"),
    ],
)
def test_finds_a_name_however_it_is_typed(typed, text):
    assert matcher(typed)(text)


@pytest.mark.parametrize("typed", ["ada byron", ".*", "%"])
def test_every_word_must_be_there_and_none_is_a_pattern(typed):
    assert not matcher(typed)("Ada Lovelace")


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" zoe  o'brien ", "Zoë O'Brien"), ("zoe", None), ("rené", "René"), ("RENE", "Rene"), ("Jose", None)],
)
def test_a_whole_name_needs_its_accents_only_to_tell_two_apart(typed, name):
    assert named(typed, ["Zoë O'Brien", "René", "Rene", "José", "Josè"]) == name
