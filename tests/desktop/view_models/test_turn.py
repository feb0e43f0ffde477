"""The turn's state machine, with no Qt, no thread and no microphone."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from sayso.errors import SystemFault
from sayso_desktop.view_models.turn import Phase, Turn, TurnMachine


class Queue:
    """Workers that work only when told to."""

    def __init__(self):
        self.waiting = []

    def start(self, work, done, failed):
        job = Mock()
        self.waiting.append(lambda: job.cancel.called or done(work(job)))
        return job

    def complete(self, work, failed):
        self.waiting.append(work)

    def work(self):
        while self.waiting:
            self.waiting.pop(0)()


@pytest.fixture
def rig():
    view, source, queue, turn, results = Mock(), Mock(), Queue(), Turn("Say this", Mock(), Mock()), []
    machine = TurnMachine(view, source, queue, Mock())
    machine.run(lambda: turn, results.append)
    return SimpleNamespace(**locals())


def listen(rig):
    rig.source.monitor.call_args.kwargs["opened"]()
    rig.queue.work()
    _, _, finished, failed = rig.source.record.call_args.args
    return finished, failed


def test_the_sentence_waits_for_the_microphone_and_the_verdict_gets_the_analysis(rig):
    rig.queue.work()
    assert (rig.machine.phase, rig.view.show_sentence.called) == (Phase.PREPARING, False)
    finished, _ = listen(rig)
    assert rig.machine.phase == Phase.LISTENING
    finished("the take")
    rig.machine.cancel()
    assert rig.machine.phase == Phase.JUDGING
    rig.queue.work()
    rig.turn.judge.assert_called_once_with(rig.source.record.return_value.analysis.return_value)
    assert (rig.machine.phase, rig.results) == (Phase.IDLE, [rig.turn.judge.return_value])
    rig.machine.stop()
    rig.queue.work()
    assert not rig.turn.give_up.called


@pytest.mark.parametrize("fault", [False, True])
def test_a_sentence_that_is_dropped_is_given_up_once(rig, fault):
    _, failed = listen(rig)
    if fault:
        failed(SystemFault("Unplugged."))
    rig.machine.cancel()
    rig.machine.stop()
    rig.queue.work()
    rig.turn.give_up.assert_called_once_with(fault)
    assert (rig.machine.phase, rig.results, rig.view.show_failure.called) == (Phase.IDLE, [], fault)


def test_a_press_before_the_models_are_ready_waits_and_a_second_takes_it_back(rig):
    rig.machine.stop()
    assert not rig.machine.press(ready=False)
    assert rig.machine.stop_waiting()
    rig.machine.press(ready=False)
    rig.machine.press(ready=False)
    assert not rig.machine.stop_waiting()
    assert rig.machine.press(ready=True)
