"""`hardness`: the chain from SAT through a reduction, with the evidence that `verify` finds."""

import os
from collections.abc import Iterable, Sequence

from exact.errors import InputError, quoted
from reductions.builtin import all_reductions
from reductions.chains.hardness import ChainsFromSat
from reductions.core.files import PathLike, read_text
from reductions.core.reduction import AnyReduction, Reduction
from reductions.report import pictures
from reductions.shapes.shape import Fields
from reductions.verification.running import verify
from reductions.verification.tasks import File, subjects_in
from reductions.verifier.verdict import LEVELS, Verdict

ASSUMED = "each construction runs in polynomial time; only its output's size is checked"


def ends(step: AnyReduction) -> Fields:
    return {"id": step.name, "source": step.source.name, "target": step.target.name}


class Evidence:
    """Verdicts on steps. Each is computed here, once, just as `verify` would."""

    def __init__(self, jobs: int | None) -> None:
        self._jobs, self._verdicts = jobs, dict[AnyReduction, Verdict]()

    def on(self, steps: Iterable[AnyReduction]) -> list[Fields]:
        steps = list(steps)
        if new := [step for step in dict.fromkeys(steps) if step not in self._verdicts]:
            targets = (s.name if all_reductions().get(s.name) is s else s for s in new)
            self._verdicts.update(zip(new, verify(*targets, jobs=self._jobs), strict=True))
        verdicts = (self._verdicts[step] for step in steps)
        return [
            ends(step) | {"verdict": v.verdict, "evidence": v.evidence}
            for step, v in zip(steps, verdicts, strict=True)
        ]

    def best_chain(self, chains: ChainsFromSat) -> list[AnyReduction] | None:
        """The best one whose steps all hold."""
        settled: set[AnyReduction] = set()
        while (chain := chains.best()) and not settled.issuperset(chain):
            for step, found in zip(chain, self.on(chain), strict=True):
                if found["verdict"] != "holds":
                    chains.give_up(step, _why_not(found))
                elif "proved" not in found["evidence"]:
                    chains.has_no_proof(step)
            settled.update(chain)
        return chain

    def of_chain(self, chain: Sequence[AnyReduction]) -> Fields:
        """A step is as good as its best evidence, and a chain as its worst step."""
        steps = self.on(chain)
        weakest = max((step["evidence"][0] for step in steps), key=LEVELS.index)
        return {
            "np_hard": True,
            "chain": steps,
            "weakest": weakest,
            "weakest_steps": [step["id"] for step in steps if step["evidence"][0] == weakest],
            "assumes": ASSUMED,
        }


def _why_not(found: Fields) -> str:
    state = "is refuted" if found["verdict"] == "refuted" else "was not shown to hold"
    return f"{found['id']} {state}; `reductions verify` says why"


def not_shown(reason: str) -> Fields:
    """Null, and not false: the problem may well be hard."""
    return {"np_hard": None, "reason": reason}


def _named(target: PathLike | AnyReduction) -> tuple[list[AnyReduction], list[AnyReduction]]:
    """The reductions that are asked about, and all that come with them."""
    if isinstance(target, Reduction):
        return [target], [target]
    if not isinstance(target, str | os.PathLike):
        raise InputError(f"{quoted(target)} is not a reduction")
    if (name := os.fspath(target)) in all_reductions():
        return [all_reductions()[name]], []
    path, _, wanted = name.partition("::")
    if not path.endswith(".py"):
        raise InputError(f"{quoted(name)} is no reduction or .py file; see `reductions list`")
    subjects = subjects_in(File(path, read_text(path)))[1]
    steps = [each for each in subjects if isinstance(each, Reduction)]
    if not (asked := [step for step in steps if wanted in ("", step.name)]):
        raise InputError(f"{path}: it has no reduction" + (f" named {wanted}" if wanted else ""))
    return asked, steps


def hardness(
    *targets: PathLike | AnyReduction, picture: PathLike | None = None, jobs: int | None = 1
) -> list[Fields]:
    """For each reduction, the chain from SAT through it that makes its target NP-hard, if any.

    A target is a reduction, a built-in one's name, or a .py file, which is run. The chains use the
    built-in reductions, the targets and the rest of their files. `picture` gets the chains.
    """
    if picture is not None:
        pictures.kind_of(picture)
    named = [_named(target) for target in targets]
    asked = [step for steps, _ in named for step in steps]
    known = [*all_reductions().values(), *(step for _, steps in named for step in steps)]
    evidence, results, drawn = Evidence(jobs), [], list(asked)
    for step, found in zip(asked, evidence.on(asked), strict=True):
        chains = ChainsFromSat(known, [step])
        if found["verdict"] != "holds":
            results.append(found | not_shown(_why_not(found)))
        elif chain := evidence.best_chain(chains):
            results.append(found | evidence.of_chain(chain))
            drawn += chain
        else:
            unreached = f"no chain from sat reaches its source, {step.source.name}"
            results.append(found | not_shown(chains.obstacle or unreached))
    if picture is not None:
        pictures.save_diagrams(picture, [pictures.reduction_graph(drawn)])
    return results
