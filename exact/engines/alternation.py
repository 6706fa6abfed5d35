"""Let several engines take turns, by the work that they do, until one decides."""

import math
from collections.abc import Callable, Iterator
from typing import TypeAlias

from exact.budget import Budget, spend
from exact.proofs.zero_one import ZeroOneDecision

# It reports each piece of work that it has done, and at last its decision. It may end with none.
Search: TypeAlias = Iterator[float | ZeroOneDecision]


def advance(search: Search, work: float = math.inf) -> ZeroOneDecision | None:
    """None if that was too little work. The search can then be advanced again."""
    for report in search:
        if not isinstance(report, float | int):
            return report
        spend(report)
        work -= report
        if work < 0:
            break
    return None


def interleaved(main: Search, aside: Search, share: float, lead: float = 0) -> Search:
    """Once `main` has done `lead`, `aside` gets `share` of its work. It all ends with `main`."""
    owed = -share * lead
    for report in main:
        yield report
        if isinstance(report, float | int):
            owed += share * report
        while owed > 0 and (other := next(aside, None)) is not None:
            yield other
            if isinstance(other, float | int):
                owed -= other


def alongside(
    solve: Callable[[], ZeroOneDecision], turn: float, search: Search, search_turn: float
) -> ZeroOneDecision:
    """For an engine that cannot pause: after each `turn` of its work, the search has a turn."""
    try:
        with _Turns(turn, search, search_turn):
            return solve()
    except _Overtaken as overtaken:
        return overtaken.decision


class _Overtaken(Exception):  # noqa: N818 (an answer, not an error)
    def __init__(self, decision: ZeroOneDecision) -> None:
        self.decision = decision


class _Turns(Budget):
    def __init__(self, turn: float, search: Search, search_turn: float) -> None:
        super().__init__(work=turn)
        self._turn, self._search, self._search_turn = turn, search, search_turn

    def run_out(self) -> None:
        turns = 1 - self.work / self._turn  # a long step may have taken several
        self.work = math.inf  # the search spends too
        if (decision := advance(self._search, turns * self._search_turn)) is not None:
            raise _Overtaken(decision)
        self.work = self._turn
