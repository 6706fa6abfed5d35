"""Record a counterexample, and save it with its certificates."""

import hashlib
import re
import shlex
from contextlib import suppress
from pathlib import Path

from exact.budget import Undecided
from exact.errors import InputError
from reductions.core import documents
from reductions.core.files import write
from reductions.core.problem import Problem
from reductions.core.solving import certified
from reductions.drawing.instances import instance_diagram
from reductions.formats import instances
from reductions.shapes.shape import Fields
from reductions.verifier.trial import Trial, solving
from reductions.verifier.verdict import Verdict

# The failures that speak of both sides, and the question whose answers show each.
_QUESTIONS = {
    "no-to-yes": None,
    "yes-to-no": None,
    "optimum": "optimum",
    "gap": "optimum",
    "count": "count",
}
_MOST_EARLIER = 100


def record(verdict: Verdict, trial: Trial) -> None:
    """A wrong answer, optimum or count refutes only once both certificates are accepted."""
    failure = trial.failure or ""
    question = _QUESTIONS.get(failure)
    certificates = {"source": _certificate(trial.source, None if failure == "gap" else question)}
    if trial.target is not None and failure != "crash":
        certificates["target"] = _certificate(trial.target, question)
        certificates["target_instance"] = instances.to_json(trial.target)
    verdict.explanation, verdict.certificate = trial.explanation, certificates
    verdict.counterexample = instances.to_json(trial.source)
    if failure in _QUESTIONS and not _confirmed(
        trial, certificates["source"], certificates["target"]
    ):
        verdict.notes.append(f"a failure was seen but could not be certified: {trial.explanation}")
        verdict.verdict = "unknown"
        return
    verdict.verdict, verdict.failure, verdict.details, verdict.evidence = "refuted", failure, [], []
    verdict.add("counterexample", f"{failure}: {trial.explanation}")
    for role, problem in (("source", trial.source), ("target", trial.target)):
        if problem is not None and role in certificates:
            with suppress(InputError):  # the finding matters more than its picture
                verdict.diagrams.append(instance_diagram(problem, role, certificates[role]))


def _confirmed(trial: Trial, source: Fields | None, target: Fields | None) -> bool:
    """Whether the certificates state just what the trial saw."""
    if source is None or target is None:
        return False
    stated = []
    for certificate in (source, target):
        key = next(key for key in ("count", "optimum", "errors", "answer") if key in certificate)
        stated.append(str(certificate[key]))
    return stated == list(map(str, trial.values))


def _certificate(problem: Problem, question: str | None) -> Fields | None:
    # The failure may be one after which the problem cannot be solved at all.
    with suppress(InputError, Undecided):
        return solving(
            lambda: certified(problem, **({question: True} if question else {})).certificate
        )
    return None


def _stem(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:80]


def saved_before(name: str, out: Path) -> list[Fields]:
    """The sources of earlier counterexamples to reductions of this name."""
    sources = []
    for path in sorted(out.glob(f"{_stem(name)}-{'?' * 8}/source.json"))[:_MOST_EARLIER]:
        with suppress(InputError):  # the folder is the user's to edit
            sources.append(documents.read(path))
    return sources


def save(verdict: Verdict, target: str, out: Path) -> None:
    """The folder's name comes from its content, so no earlier finding is overwritten."""
    source = documents.text_of(verdict.counterexample)
    digest = hashlib.sha256((source + repr(verdict.certificate)).encode()).hexdigest()[:8]
    folder = out / f"{_stem(verdict.id)}-{digest}"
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
