"""Record a counterexample, and save it with its certificates."""

import hashlib
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from exact.budget import Undecided
from exact.errors import InputError
from reductions.core.solving import certified
from reductions.formats import documents, instances
from reductions.formats.files import write
from reductions.problems import Problem
from reductions.verifier.trial import Trial
from reductions.verifier.verdict import Verdict
from reductions.verifier.watchdog import Hang, watchdog

_WRONG_ANSWER = ("no-to-yes", "yes-to-no")


def record(verdict: Verdict, trial: Trial) -> None:
    """A wrong answer refutes only once both certificates are accepted."""
    verdict.failure, verdict.explanation = trial.failure, trial.explanation
    verdict.counterexample = instances.to_json(trial.source)
    verdict.certificate = {"source": _certificate(trial.source)}
    if trial.target is not None and trial.failure != "crash":
        verdict.certificate["target"] = _certificate(trial.target)
        verdict.certificate["target_instance"] = instances.to_json(trial.target)
    if trial.failure in _WRONG_ANSWER:
        answers = [(verdict.certificate[side] or {}).get("answer") for side in ("source", "target")]
        if f"{answers[0]}-to-{answers[1]}" != trial.failure:
            verdict.notes.append(
                "the failure could not be certified; do the constraints match is_solution?"
            )
            verdict.verdict, verdict.failure = "unknown", None
            return
    verdict.verdict, verdict.details, verdict.evidence = "refuted", [], []
    verdict.add("counterexample", f"{trial.failure}: {trial.explanation}")


def _certificate(problem: Problem) -> Any:
    # The failure may be that the user's own problem crashes or hangs.
    with suppress(Exception, Undecided, Hang), watchdog() as allow:
        allow(20)
        return certified(problem).certificate
    return None


def save(verdict: Verdict, target: str, out: Path) -> None:
    """The folder's name comes from its content, so no earlier finding is overwritten."""
    source = documents.text_of(verdict.counterexample)
    digest = hashlib.sha256((source + repr(verdict.certificate)).encode()).hexdigest()[:8]
    folder = out / f"{re.sub(r'[^A-Za-z0-9_-]', '_', verdict.id)[:80]}-{digest}"
    files = {"source.json": source}
    for name, key in (
        ("source.cert", "source"),
        ("target", "target_instance"),
        ("target.cert", "target"),
    ):
        if verdict.certificate.get(key):
            files[f"{name}.json"] = documents.text_of(verdict.certificate[key])
    replay = shlex.join(["reductions", "verify", target, "--replay", str(folder / "source.json")])
    files["README.txt"] = (
        f"{verdict.id}: {verdict.failure}\n{verdict.explanation}\n\nReplay:\n  {replay}\n"
    )
    try:
        for name, text in files.items():
            write(folder / name, text)
    except InputError as error:  # the finding matters more than its folder
        verdict.notes.append(f"not saved: {error}")
        return
    verdict.saved, verdict.command = str(folder), replay
