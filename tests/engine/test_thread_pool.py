import threading
import time

import pytest

from motifstudio.core.progress import Progress


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_nested_maps_keep_their_order_and_use_no_more_cores_than_given(threads):
    progress, at_work, counts = Progress(threads=threads), set(), []

    def leaf(pair):
        at_work.add(pair)
        time.sleep(0.001)
        counts.append(len(at_work))
        at_work.remove(pair)
        return pair

    pairs = [[(row, column) for column in range(row)] for row in range(9)]
    assert progress.map(lambda row: progress.share(leaf, row), pairs) == pairs
    assert max(counts) <= threads
    assert progress.status.fraction == 1


def test_the_last_item_of_a_map_is_helped_by_the_idle_core():
    progress, together = Progress(threads=2), threading.Barrier(2, timeout=20)

    def outer(item):
        if item == "long":
            return sorted(progress.share(lambda _: together.wait(), range(2)))
        return item

    assert progress.map(outer, ["long", "short"]) == [[0, 1], "short"]


def test_the_first_failure_is_raised_and_the_crew_works_on():
    def fail(number):
        time.sleep(0.01 * (number == 0))
        raise ValueError(number)

    progress = Progress(threads=2)
    with pytest.raises(ValueError, match="0"):
        progress.map(fail, range(50))
    assert progress.map(abs, [-1, -2]) == [1, 2]
    assert progress.pool._working == 1
