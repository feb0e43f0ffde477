from xml.etree import ElementTree

from sayso.evaluation.svg import Axis, SvgPlot


def test_points_land_where_the_axes_say_and_stop_at_the_frame():
    plot = SvgPlot("", Axis("", 10, 20, {}), Axis("", 0, 1, {}), width=200, height=100)
    plot.line("", [10, 15, 99], [0, 0.25, 1])
    assert (
        ElementTree.fromstring(plot.svg()).find("polyline").get("points") == "0.0,100.0 100.0,75.0 200.0,0.0"
    )


def test_ticks_are_round_numbers():
    assert list(Axis.spanning("", -0.23, 0.41).ticks.values()) == [
        "-0.2",
        "-0.1",
        "0",
        "0.1",
        "0.2",
        "0.3",
        "0.4",
    ]
    assert list(Axis.spanning("", 0, 33).ticks) == [0, 5, 10, 15, 20, 25, 30]
    assert Axis.spanning("", 0, 0).high == 1
