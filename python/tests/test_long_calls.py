import _thread
import random
import threading
import time

import pytest
import yosekit

OPEN_SPACE = "\n".join(["XXXXOOOO", *["X......O"] * 6, "XXXXOOOO"])
BUSHY_TREE = [random.Random(node).randrange(node + 1) for node in range(20_000)]

# Each would take far longer than the test.
LONG_CALLS = {
    "count": lambda: yosekit.count(16, threads=1),
    "sample": lambda: yosekit.sample(100, n=10**6),
    "endgame": lambda: yosekit.endgame(OPEN_SPACE, "B2:G7", time_limit=float("inf"), threads=1),
    "tree_go": lambda: yosekit.tree_go(BUSHY_TREE, moves=True, time_limit=float("inf")),
    "fibonacci": lambda: yosekit.subtree_removal(fibonacci=30_000, moves=True),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_call(name):
    # The timer is a Python thread, so it fires only if the call has released the GIL.
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[name]()
    timer.join()
    assert yosekit.count(2) == 57


def test_progress_comes_on_the_calling_thread_and_can_stop_the_call():
    seen = []

    def report(share):
        seen.append((threading.current_thread(), share))
        if share > 0:
            raise LookupError("enough")

    with pytest.raises(LookupError, match="enough"):
        yosekit.count(16, threads=1, progress=report)
    assert {thread for thread, _ in seen} == {threading.current_thread()}
    assert 0 < seen[-1][1] < 1


def test_the_bar_shows_on_standard_error(capsys, monkeypatch):
    clock = iter(range(10**6))
    monkeypatch.setattr(time, "monotonic", lambda: next(clock))
    assert yosekit.count(2, progress=True) == 57
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "100%" in printed.err
    assert printed.err.endswith("\n")


def test_sampling_reports_its_progress():
    def report(share):
        if 0 < share < 1:
            raise LookupError("enough")

    with pytest.raises(LookupError, match="enough"):
        yosekit.sample(30, n=10**6, progress=report)
