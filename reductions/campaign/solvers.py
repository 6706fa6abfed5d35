"""A solver under test: a built-in adapter, a command line, or a Python function."""

import json
import pickle
import re
import shlex
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import metadata, util
from os.path import abspath, isfile
from typing import Any

from exact.errors import InputError, quoted
from reductions.campaign import sandbox
from reductions.campaign.adapters import Adapter, Reply, Tolerance, all_adapters
from reductions.formats.exports import FORMATS

_WORDS = {
    **dict.fromkeys(["sat", "satisfiable", "optimum found", "yes"], "yes"),
    **dict.fromkeys(["unsat", "unsatisfiable", "no"], "no"),
    **dict.fromkeys(["unknown", "unsupported"], "unknown"),
}


@dataclass
class Solver:
    name: str
    option: list[str]  # how the command line names it
    version: str
    adapter: Adapter | None = None
    command: list[str] | None = None

    @property
    def formats(self) -> tuple[str, ...]:
        return self.adapter.formats if self.adapter else FORMATS

    @property
    def tolerance(self) -> Tolerance:
        return self.adapter.tolerance if self.adapter else Tolerance()

    def ask(
        self, text: str, kind: str, seconds: float, memory: int
    ) -> tuple[Reply | str, str, float]:
        """A reply or else "timeout" or "error"; what went wrong; and the seconds taken."""
        import cloudpickle

        job = sandbox.Job(f"instance.{kind}", text, seconds, memory, self.command)
        if self.adapter is not None:
            job.function, job.preload = (
                cloudpickle.dumps(self.adapter.ask),
                (__name__, *self.adapter.modules),
            )
        run = sandbox.run(job)
        if run.stopped:
            return (
                ("timeout", "", seconds)
                if run.stopped == "timeout"
                else ("error", "it flooded its output", run.seconds)
            )
        reply = pickle.loads(run.value) if run.value else None
        if self.command is not None and run.status >= 0:
            reply = parse_output(run.output)
        if reply is not None:
            return reply, "", run.seconds
        ending = f"signal {-run.status}" if run.status < 0 else f"exit status {run.status}"
        last = "".join(run.output.strip().splitlines()[-1:])[:200]
        return "error", f"no clear answer ({ending}) {last}".strip(), run.seconds


def parse_output(output: str) -> Reply | None:
    """`s` and `v` lines as in the SAT and PB competitions, SMT-LIB's words, or our own JSON."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        data = json.loads(output)
        return Reply(_WORDS[data["answer"]], witness=data.get("witness"))
    lines = [line.strip().lower() for line in output.splitlines()]
    answers = {
        _WORDS[word] for line in lines if (word := line.removeprefix("s ").strip()) in _WORDS
    }
    if len(answers) != 1:
        return None
    words = [word for line in lines if line.startswith("v ") for word in line.split()[1:]]
    if len(words) == 1 and re.fullmatch("[01]{2,}", words[0]):  # MaxSAT's string of bits
        words = [f"{'-' * (bit == '0')}{v}" for v, bit in enumerate(words[0], 1)]
    if not all(re.fullmatch(r"-?x?[0-9]{1,9}", word) for word in words):
        return None
    values = {"x" + word.lstrip("-x"): int(word[0] != "-") for word in words if word != "0"}
    return Reply(answers.pop(), values if words else None)


def _call(function: Callable[..., Any], path: str) -> Reply:
    from reductions.core.results import Result
    from reductions.formats.instances import load

    problem = load(path)
    said = function(problem)
    answer, solution = (
        (said.answer, said.witness)
        if isinstance(said, Result)
        else said
        if isinstance(said, tuple)
        else (said, None)
    )
    word = {True: "yes", False: "no", None: "unknown"}.get(answer) or _WORDS[answer]
    return Reply(word, witness=None if solution is None else problem.solution_to_json(solution))


def choose(solver: str | Callable[..., Any] | None, command: str | None) -> Solver:
    if (solver is None) == (command is None):
        raise InputError("give either --solver NAME or --command 'PROGRAM {}'")
    if command is not None:
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"--command: {error}") from None
        if not words or not shutil.which(words[0]):
            raise InputError(f"--command: cannot find the program {quoted(''.join(words[:1]))}")
        # A bug report's command runs in another folder.
        anywhere = shlex.join(abspath(word) if isfile(word) else word for word in words)
        words += ["{}"] * ("{}" not in command)
        return Solver(command, ["--command", anywhere], "", command=words)
    if callable(solver):
        adapter = Adapter(
            partial(_call, solver), "", all_adapters()["exact"].modules[:2], ("json",)
        )
        return Solver(getattr(solver, "__name__", "function"), ["--solver", "NAME"], "", adapter)
    if solver not in all_adapters():
        raise InputError(f"the solver {quoted(solver)} is not one of {', '.join(all_adapters())}")
    adapter = all_adapters()[solver]
    if util.find_spec(adapter.modules[0]) is None:
        raise InputError(f"{solver} is not installed: pip install {adapter.package}")
    return Solver(
        solver,
        ["--solver", solver],
        f"{adapter.package} {metadata.version(adapter.package)}",
        adapter,
    )
