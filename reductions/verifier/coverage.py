"""Which parts of a construction run, and how often."""

import dis
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeAlias

from exact.budget import spend

Place: TypeAlias = tuple[int, int]  # a block's index, and an offset in it
_STEPS = 1_000  # instructions that are followed in one run. After that, only lines are.


class Coverage:
    """Entered round each run of the construction."""

    def __init__(self, blocks: list[CodeType]) -> None:
        self.blocks = blocks
        self._index = {id(block): i for i, block in enumerate(blocks)}
        self._unrun = {(i, line) for i, block in enumerate(blocks) for line in _lines(block)}
        self.line_count = max(len(self._unrun), len(blocks))
        self._hits = Counter[Place]()
        self._steps = 0
        self._tool = _claim_tool()

    def __enter__(self) -> None:
        self._hits.clear()
        self._steps = 0
        if self._tool is None:
            self._outer = sys.gettrace()
            sys.settrace(self._on_call)
        else:
            self._monitor(on=True)

    def __exit__(self, *_: object) -> None:
        if self._tool is None:
            sys.settrace(self._outer)
        else:
            self._monitor(on=False)

    def features(self) -> set[tuple[int, int, int]]:
        """Of the last run: each place, with the number of its visits roughly."""
        spend(self._steps / 60)
        return {(*place, min(n, 3 + n.bit_length())) for place, n in self._hits.items()}

    def is_complete(self) -> bool:
        return not self._unrun

    def unrun_lines(self) -> list[str]:
        lines: dict[str, set[int]] = {}
        for i, line in self._unrun:
            lines.setdefault(Path(self.blocks[i].co_filename).name, set()).add(line)
        return [
            f"{file}, line{'s' if len(numbers) > 1 else ''} {', '.join(map(str, sorted(numbers)))}"
            for file, numbers in sorted(lines.items())
        ]

    # From Python 3.12

    def _monitor(self, on: bool) -> None:
        monitoring: Any = getattr(sys, "monitoring", None)
        events = monitoring.events
        monitoring.register_callback(self._tool, events.LINE, self._on_line)
        monitoring.register_callback(self._tool, events.BRANCH, self._on_branch)
        for block in self.blocks:
            monitoring.set_local_events(self._tool, block, events.LINE | events.BRANCH if on else 0)

    def _on_line(self, block: CodeType, line: int) -> None:
        self._steps += 1
        self._unrun.discard((self._index[id(block)], line))

    def _on_branch(self, block: CodeType, _: int, destination: int) -> None:
        self._steps += 1
        self._hits[self._index[id(block)], destination] += 1

    # Before that

    def _on_call(self, frame: FrameType, _: str, __: object) -> Callable[..., Any] | None:
        i = self._index.get(id(frame.f_code))
        if i is None:
            return None
        if self._steps >= _STEPS and not self._unrun:
            sys.settrace(None)
            return None

        def on_step(frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
            self._steps += 1
            if event == "line":
                self._unrun.discard((i, frame.f_lineno))
            if self._steps < _STEPS:
                self._hits[i, frame.f_lasti] += 1
            elif self._unrun:
                frame.f_trace_opcodes = False
            else:
                sys.settrace(None)
            return on_step

        frame.f_trace_opcodes = self._steps < _STEPS
        return on_step


def _lines(block: CodeType) -> set[int]:
    """Those that do something. The ones that only enter the block have no event."""
    steps = list(dis.get_instructions(block))
    start = next(i for i, step in enumerate(steps) if step.opname == "RESUME")
    lines = {step.positions.lineno for step in steps[start + 1 :] if step.positions}
    return {line for line in lines if line is not None and line != block.co_firstlineno}


def _claim_tool() -> int | None:
    monitoring = getattr(sys, "monitoring", None)
    if monitoring is None:
        return None
    for tool in (3, 4):  # the numbers that Python reserves for nothing
        if monitoring.get_tool(tool) is None:
            monitoring.use_tool_id(tool, "reductions")
        if monitoring.get_tool(tool) == "reductions":
            return tool
    return None
