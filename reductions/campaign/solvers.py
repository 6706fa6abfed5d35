"""A solver under test: a library's adapter, a known program, a command, or a Python function."""

import hashlib
import inspect
import pickle
import re
import shlex
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import metadata, util
from os.path import abspath, basename, isfile
from typing import Any, NamedTuple

from exact.errors import InputError, quoted
from reductions.campaign import sandbox
from reductions.campaign.adapters import Adapter, Reply, Tolerance, all_adapters
from reductions.campaign.outputs import WORDS
from reductions.campaign.programs import Executable, all_programs
from reductions.formats.exports import FORMATS

_SANITISER = re.compile(r"(?:ERROR|WARNING): (\w+Sanitizer: [a-zA-Z-]+)|: (runtime error: [a-z ]+)")


class Failure(NamedTuple):
    """A run that gave no answer to be trusted. Shrinking keeps its `cause`."""

    outcome: str  # "timeout" or "error"
    cause: str
    note: str = ""


@dataclass
class Solver:
    name: str
    option: list[str]  # how the command line names it
    version: str
    adapter: Adapter | None = None
    program: Executable | None = None
    fingerprint: str = ""  # of its files or its source

    @property
    def interface(self) -> Adapter | Executable:
        found = self.adapter or self.program
        assert found is not None
        return found

    @property
    def is_command(self) -> bool:
        return self.option[:1] == ["--command"]

    @property
    def takes_squares(self) -> bool:
        return self.is_command or (self.adapter is not None and self.name != "highs")

    def text_for(self, exported: str) -> str:
        return self.program.rewrite(exported) if self.program else exported

    def ask(
        self, exported: str, kind: str, seconds: float, memory: int
    ) -> tuple[Reply | Failure, float]:
        """Also returns the seconds taken."""
        import cloudpickle

        job = sandbox.Job(f"instance.{kind}", self.text_for(exported), seconds, memory)
        if self.adapter is not None:
            job.function = cloudpickle.dumps(self.adapter.ask)
            job.preload = (__name__, *self.adapter.modules)
        elif self.program is not None:
            job.command = list(self.program.command)
        run = sandbox.run(job)
        if run.stopped == "timeout":
            return Failure("timeout", "timeout"), seconds
        return self._reply(job, run), run.seconds

    def _reply(self, job: sandbox.Job, run: sandbox.Run) -> Reply | Failure:
        if run.stopped == "flood":
            return Failure("error", "flood", "it flooded its output")
        if run.stopped == "memory":
            return Failure("error", "memory", f"it used more than {job.memory >> 20} MiB")
        if report := _SANITISER.search(run.output):
            return Failure("error", (report[1] or report[2]).strip(), report[0].strip(": "))
        reply: Reply | None = pickle.loads(run.value) if run.value else None
        if self.program is not None and run.status >= 0:
            with suppress(ValueError):  # a number that is none
                reply = self.program.read(run.output, run.result, job.text)
        ending = f"signal {-run.status}" if run.status < 0 else f"exit status {run.status}"
        if reply is None:
            last = "".join(run.output.strip().splitlines()[-1:])[:200]
            return Failure("error", ending, f"no clear answer ({ending}) {last}".strip())
        if self.program is not None and run.status not in self.program.statuses[reply.answer]:
            return Failure("error", "exit status", f"it says {reply.answer}, but has {ending}")
        reply.proof = run.proof
        return reply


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
    word = {True: "yes", False: "no", None: "unknown"}.get(answer) or WORDS[answer]
    witness = None if solution is None else problem.solution_to_json(solution)
    return Reply(word, witness=witness, optimal=True)  # wherever the optimum is asked


def _fingerprint(words: Sequence[str]) -> str:
    """Of the program, and of each argument that is a file, such as an interpreter's script."""
    digest = hashlib.sha256()
    for path in filter(isfile, [shutil.which(words[0]) or "", *words[1:]]):
        with suppress(PermissionError), open(path, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


def _of_command(command: str, tolerance: float | None) -> Solver:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"--command: {error}") from None
    if not words or not shutil.which(words[0]):
        raise InputError(f"--command: cannot find the program {quoted(''.join(words[:1]))}")
    # A bug report's command runs in another folder.
    option = ["--command", shlex.join(abspath(word) if isfile(word) else word for word in words)]
    allowed = Tolerance()
    if tolerance is not None:
        if not 0 <= tolerance < 0.5:
            raise InputError("--tolerance must be at least 0, and below 0.5")
        option += ["--tolerance", str(tolerance)]
        allowed = Tolerance(tolerance, tolerance, digits=15, gap=tolerance)
    if "{}" not in command:
        words.append("{}")
    program = Executable(tuple(words), FORMATS, tolerance=allowed)
    return Solver(command, option, "", program=program, fingerprint=_fingerprint(words))


def _known_program(word: str) -> Executable | None:
    """By its name, or by the path of another build, such as old/cbc."""
    if "/" not in word or not isfile(word):
        return all_programs().get(word)
    for program in all_programs().values():
        if program.command[0] == basename(word):
            return replace(program, command=(abspath(word), *program.command[1:]))
    return None


def _of_program(name: str, program: Executable) -> Solver:
    binary, version = program.command[0], ""
    if not shutil.which(binary):
        raise InputError(f"{name} is not installed: there is no program {binary} on the PATH")
    if program.version_option:
        run = sandbox.run(sandbox.Job("unused", "", 10, 2**32, [binary, program.version_option]))
        if number := re.search(r"\w*\d[\w.]*", run.output):
            version = f"{basename(binary)} {number[0]}"
    option = ["--solver", binary if "/" in name else name]
    return Solver(name, option, version, None, program, _fingerprint([binary]))


def _of_function(function: Callable[..., Any]) -> Solver:
    adapter = Adapter(partial(_call, function), "", all_adapters()["exact"].modules[:2], ("json",))
    solver = Solver(getattr(function, "__name__", "function"), ["--solver", "NAME"], "", adapter)
    with suppress(OSError, TypeError):  # it has no source
        solver.fingerprint = hashlib.sha256(inspect.getsource(function).encode()).hexdigest()[:16]
    return solver


def names() -> list[str]:
    return [*all_adapters(), *all_programs()]


def is_named(word: str) -> bool:
    """Whether --solver takes this. Otherwise it can only be a command."""
    return word in all_adapters() or _known_program(word) is not None


def choose(
    solver: str | Callable[..., Any] | None, command: str | None, tolerance: float | None = None
) -> Solver:
    if (solver is None) == (command is None):
        raise InputError("give either --solver NAME or --command 'PROGRAM {}'")
    if command is not None:
        return _of_command(command, tolerance)
    if tolerance is not None:
        raise InputError("--tolerance is for --command; a named solver has its own")
    if callable(solver):
        return _of_function(solver)
    if program := _known_program(str(solver)):
        return _of_program(str(solver), program)
    if solver not in all_adapters():
        raise InputError(f"the solver {quoted(solver)} is not one of {', '.join(names())}")
    adapter = all_adapters()[solver]
    if util.find_spec(adapter.modules[0]) is None:
        raise InputError(f"{solver} is not installed: pip install {adapter.package}")
    version = f"{adapter.package} {metadata.version(adapter.package)}"
    return Solver(solver, ["--solver", solver], version, adapter)
