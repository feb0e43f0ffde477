import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_desktop.view_models.viewport import SHORTEST_S, Span, Viewport


@given(st.floats(0.02, 7200), st.lists(st.tuples(st.floats(0.01, 100), st.floats(-3, 3)), max_size=12))
def test_the_view_never_leaves_the_sound(duration_s, moves):
    viewport = Viewport(duration_s)
    for factor, screens in moves:
        viewport.zoom(factor, viewport.span.at(0.3))
        viewport.pan(screens)
        assert 0 <= viewport.span.start_s < viewport.span.end_s <= duration_s + 1e-9
        assert viewport.span.length_s >= SHORTEST_S - 1e-9


def test_zooming_keeps_the_moment_under_the_pointer():
    viewport = Viewport(100)
    viewport.zoom(4, around_s=20)
    assert viewport.span == Span(15, 40)


def test_revealing_moves_only_for_what_is_out_of_sight():
    viewport = Viewport(100)
    viewport.show(10, 10)
    viewport.reveal(Span(18, 19))
    assert viewport.span == Span(10, 20)
    viewport.reveal(Span(49, 51))
    assert viewport.span.start_s == pytest.approx(45)
