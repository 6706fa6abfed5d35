"""The verdict on one reduction."""

from contextlib import suppress

from exact.budget import Undecided
from exact.errors import InputError
from reductions.cases.layouts.numbers import ListLayout
from reductions.core.problem import Problem, defines, shapes
from reductions.core.reduction import AnyReduction, Proof
from reductions.prover import proofs
from reductions.shapes.numbers import Numbers, Scalar
from reductions.shapes.shape import Opaque
from reductions.verifier import findings, hash_order
from reductions.verifier.effort import Effort
from reductions.verifier.search import Search
from reductions.verifier.trial import Care, Trial, examine
from reductions.verifier.verdict import THIN, Verdict
from reductions.workers import board
from reductions.workers.board import Overran

_PROOF_SECONDS = 60
FLOOR = 10  # YES cases, and NO cases, that are not trivial


def blank(reduction: AnyReduction) -> Verdict:
    heading = f"{reduction.source.name} → {reduction.target.name}."
    statement = f"{heading} {' '.join((reduction.__doc__ or '').split())}".strip()
    return Verdict(reduction.name, statement=statement, seen={"yes": 0, "no": 0})


def replayed(reduction: AnyReduction, source: Problem) -> Verdict:
    verdict = blank(reduction)
    if not isinstance(source, reduction.source):
        raise InputError(f"{reduction.name} starts from {reduction.source.name}, not {source.name}")
    trial = examine(reduction, source, Care(builds=12))
    with suppress(Undecided):
        trial = trial if trial.failure else hash_order.differing(reduction, [source]) or trial
    if trial.failure:
        findings.record(verdict, trial)
    elif trial.answer in ("yes", "no"):
        verdict.verdict, verdict.seen = "holds", {"yes": 0, "no": 0, trial.answer: 1}
        verdict.add("sampled", "the replayed instance alone")
    else:
        verdict.notes.append(trial.explanation or "the precondition excludes this instance")
    return verdict


def searched(
    reduction: AnyReduction, effort: Effort, seed: int, earlier: list[Problem], is_users: bool
) -> Verdict:
    verdict, stamped = blank(reduction), not reduction.construction_code()
    # A proof from tables is quick to find. The search then only has to try the maps.
    proof = _proof(reduction) if stamped else None
    search = Search(reduction, effort.once_proved() if isinstance(proof, Proof) else effort, seed)
    found, bench = search.run(earlier), search.bench
    if found is None and is_users and bench.passed and not stamped:
        try:
            found = hash_order.differing(reduction, bench.passed[:40] + bench.passed[40::2][:60])
        except Undecided as error:
            verdict.notes.append(f"hash order was not tested: {error}")
    if found is None and not stamped:
        proof = _proof(reduction)
        if not isinstance(proof, Proof):
            found = _symbolic(search, verdict)
    if isinstance(proof, str) and (stamped or found is None):
        verdict.notes.append(f"not proved: {proof}")
    verdict.seen = _counts(search)
    if found is not None:
        findings.record(verdict, found)
        return verdict
    if text := search.exhaustive.text():
        verdict.add("exhaustive", text)
    yes, no = (bench.seen[answer] - search.exhaustive.tally[answer] for answer in ("yes", "no"))
    if yes + no and (bench.space or reduction.cases or defines(bench.kind, "random_case")):
        verdict.add("sampled", f"{yes:,} YES and {no:,} NO instances beyond those, seeded")
    verdict.notes += bench.notes
    if hard := bench.seen["unknown"]:
        verdict.notes.append(f"cases too hard to decide, and so not counted: {hard:,}")
    verdict.unrun = bench.coverage.unrun_lines() if bench.passed else []
    if isinstance(proof, Proof):
        verdict.verdict = "holds"
        verdict.add_proof(proof)
    elif thin := _thin(reduction, search):
        verdict.notes.append(thin)
    else:
        verdict.verdict = "holds"
    return verdict


def _proof(reduction: AnyReduction) -> Proof | str | None:
    """Or why there is none; or None if no method applies."""
    if not proofs.can_be_tried(reduction):
        return None
    board.begin("the proof", _PROOF_SECONDS)
    try:
        return proofs.prove(reduction)
    except Undecided as error:
        return str(error)
    except Overran:
        return "the search for a proof took too long"
    finally:
        board.begin("")


def _symbolic(search: Search, verdict: Verdict) -> Trial | None:
    bench, space = search.bench, search.bench.space
    if space is None or [type(layout) for layout in space.layouts] != [ListLayout]:
        return None
    from reductions.prover.few_numbers import Reach, run_on_symbols

    reach = Reach()
    board.begin("the run on symbols", _PROOF_SECONDS)
    with suppress(Overran):
        run_on_symbols(bench.reduction, space, bench.effort.symbolic_numbers, reach)
    board.begin("")
    found = search.try_first(reach.suspects)
    if reach.length >= 2:
        own = [shape for shape in shapes(bench.kind) if isinstance(shape, Numbers | Scalar)]
        sign = ", from 0 up" if any(shape.least is None for shape in own) else ""
        things = "numbers" if len(space.layouts[0].columns) == 1 else "items"
        verdict.add(
            "symbolic",
            f"every instance with at most {reach.length} {things}, of any magnitude{sign}",
        )
    if found is None and reach.length < bench.effort.symbolic_numbers:
        verdict.notes.append(
            f"the run on symbols ended at {reach.length + 1}: {reach.stopped or 'it took too long'}"
        )
    return found


def searched_on(reduction: AnyReduction, effort: Effort, seed: int, seconds: float) -> Verdict:
    """One share of a longer search. It gives a counterexample, or counts alone."""
    verdict, search = blank(reduction), Search(reduction, effort, seed)
    found = search.keep_going(seconds)
    verdict.seen, verdict.unrun = _counts(search), search.bench.coverage.unrun_lines()
    if found is not None:
        findings.record(verdict, found)
    elif not _thin(reduction, search):
        verdict.verdict = "holds"
    return verdict


def _counts(search: Search) -> dict[str, int]:
    seen, telling = search.bench.seen, search.bench.telling
    counts = {answer: seen[answer] for answer in ("yes", "no", "excluded")}
    return counts | {"nontrivial_yes": telling["yes"], "nontrivial_no": telling["no"]}


def _thin(reduction: AnyReduction, search: Search) -> str | None:
    """Why the evidence is too thin for `holds`, and what would help."""
    bench, kind = search.bench, search.bench.kind
    yes, no = bench.telling["yes"], bench.telling["no"]
    # A source with no bound is nearly always YES, and is there for its optimum or its count.
    by_value = (reduction.optimum or reduction.parsimonious) and not bench.seen["no"]
    if yes >= FLOOR and (no >= FLOOR or by_value):
        return None
    if not bench.seen.total():
        unknown = [shape.field for shape in shapes(kind) if isinstance(shape, Opaque)]
        cause = f", since the annotation of {unknown[0]} is no known shape" if unknown else ""
        advice = "give it small_cases(size), or pass cases="
        return f"{reduction.source.name} gave no cases{cause}; {advice}"
    wanted = " and ".join(name for name, n in (("YES", yes), ("NO", no)) if n < FLOOR)
    if bench.seen["unknown"] > yes + no:
        advice = "most cases were too hard to decide; try --deep, or give the target a model"
    elif bench.seen["excluded"]:
        advice = (
            f"the precondition excluded {bench.seen['excluded']:,} cases; pass cases=, a function "
            f"of (rng, size) that makes {wanted} instances within it"
        )
    else:
        advice = f"pass cases=, a function of (rng, size) that makes {wanted} instances"
    return (
        f"{THIN}: {yes} YES and {no} NO instances that are not trivial, and it takes "
        f"{FLOOR} of each; {advice}"
    )
