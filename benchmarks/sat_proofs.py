"""The time to check a SAT proof, against our own time to find it. Both are whole commands."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import combinations, count
from pathlib import Path

from benchmarks.racing import Race, Timing
from exact.proofs import drat
from reductions import export, load
from reductions.problems import Sat


def _run(*command) -> Timing:
    """CPU time and peak memory, with those of the command's workers."""
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        said = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    return Timing(usage.ru_utime + usage.ru_stime, said, megabytes=usage.ru_maxrss / 1024)


def _ours(*arguments) -> Timing:
    run = _run(sys.executable, "-m", "reductions", *arguments, "--json")
    run.answer = json.loads(run.answer)
    if run.answer.get("valid") is False or "error" in run.answer:
        raise RuntimeError(f"{arguments}: {run.answer}")
    return run


def pigeons(n: int) -> Sat:
    rows = [[i * (n - 1) + j for j in range(1, n)] for i in range(n)]
    apart = [[-u, -v] for hole in zip(*rows, strict=True) for u, v in combinations(hole, 2)]
    return Sat(n * (n - 1), rows + apart)


def _random_formula(n: int, rng: random.Random) -> Sat:
    triples = (rng.sample(range(1, n + 1), 3) for _ in range(round(4.3 * n)))
    return Sat(n, [[rng.choice([-v, v]) for v in triple] for triple in triples])


def _race(name: str, formula: Sat, folder: Path) -> Race | None:
    """None if the formula is satisfiable."""
    path, certificate, foreign = folder / "a.cnf", folder / "a.json", folder / "a.drat"
    export(formula, path)
    solving = _ours("solve", path, "--certificate", certificate)
    if solving.answer["answer"] != "no":
        return None
    checking, proof = (
        _ours("check", path, certificate),
        json.loads(certificate.read_text())["proof"],
    )
    batches = drat.of_binary(drat.unpack(proof.get("packed", [])))
    lines = len(proof["lines"]) + sum(len(steps.deletes) for steps in batches)
    size = certificate.stat().st_size / 2**20
    notes = [f"{lines:,} lines in {size:.1f} MiB, checked in {checking.megabytes:.0f} MiB"]
    if shutil.which("cadical"):
        search = _run("cadical", "-q", path, foreign).seconds
        whole = _ours("check", path, foreign).seconds
        notes.append(f"cadical takes {search:.2f} s, and we check its proof in {whole:.2f} s")
    return Race(name, checking, checking.seconds, solving.seconds, "our solve", notes)


def sat_proofs(terms) -> Iterator[Race]:
    rng = random.Random(terms.seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _race("to fill Numba's cache", pigeons(9), folder)
        for n in (175, 200, 225):
            draws = (
                _race(f"random, {n} variables", _random_formula(n, rng), folder) for _ in count()
            )
            yield next(filter(None, draws))
        for path in sorted(terms.data.parent.glob("faults/slow/*.cnf")):
            yield _race(path.name, load(path), folder)


ROWS = {sat_proofs: 1 / 2}
