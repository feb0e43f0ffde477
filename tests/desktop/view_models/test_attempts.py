import time
from unittest import mock

import pytest

from sayso_desktop.view_models.attempts import in_batches
from tests.desktop.stocking import stocking


@pytest.mark.parametrize("size", [1, 2, 3, 50])
def test_batches_lose_and_repeat_nothing_though_attempts_share_a_moment(state, size):
    with stocking(state.recognizer) as stock, mock.patch("time.time", return_value=time.time()):
        ada = stock.person("Ada")
        for number, days_ago in enumerate([3, 2, 2, 2, 2, 2, 1, 0, 0]):
            stock.attempt(ada, "accept", prompt=str(number), days_ago=days_ago)
    batches = list(in_batches(state.recognizer, size))
    assert "".join(each.prompt for batch in batches for each in batch) == "876543210"
    assert max(map(len, batches)) <= size
