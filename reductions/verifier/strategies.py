"""Ways to choose cases. Each tries its own on the bench, and yields after every step so that
the others get their turns."""

from collections.abc import Iterator
from itertools import count, cycle, islice, product

from reductions.cases.layouts.layout import Layout
from reductions.cases.mutations import mutated
from reductions.cases.random_cases import Style, balanced, disguised, random_case, with_scalars
from reductions.cases.space import Space
from reductions.cases.structure import Case, Structure
from reductions.core.blame import Defining
from reductions.core.problem import Problem, defines
from reductions.verifier.bench import Bench
from reductions.verifier.trial import CALL_SECONDS
from reductions.workers import board

Steps = Iterator[None]
_LARGEST_CONSTANT = 300  # that is tried as a size
_LONGEST_UNION = 5_000
_LONGEST_MUTANT = 150
_FEW_POINTS = 3  # since a doubled case is long, and its target must still be decided
_DENOMINATORS = (2, 3, 10, 1000)
_RUN_TOGETHER = (1, 12, 11, 2, 21, 111)  # written side by side, 1 and 12 are 11 and 2


def _at_threshold(bench: Bench, case: Case) -> bool:
    """Whether the case was easy enough."""
    return "unknown" not in [bench.attempt(each) for each in bench.at_threshold(case)]


def _completed(bench: Bench, space: Space, part: Structure) -> Case:
    """A case with this as its first structure."""
    rng, constants = bench.rng, bench.constants
    others = [Style(layout, rng, constants).structure(4) for layout in space.layouts[1:]]
    return with_scalars(space, Case((part, *others)), rng, constants)


def random_cases(bench: Bench, space: Space) -> Steps:
    """The largest size falls when cases are too hard, and creeps back."""
    rng, largest = bench.rng, float(bench.effort.largest)
    while True:
        case = random_case(space, rng, rng.randint(2, round(largest)), bench.constants)
        if rng.random() < 0.2:
            case = disguised(space, case, rng)
        if rng.random() < 0.15:
            easy = bench.attempt(case) != "unknown"
        elif space.has_fractions and rng.random() < 0.12:
            d = rng.choice(_DENOMINATORS)
            divided = [each._replace(denominator=d) for each in bench.at_threshold(case)]
            easy = "unknown" not in list(map(bench.attempt, divided))
        else:
            easy = _at_threshold(bench, case)
        largest = min(largest + 0.05, bench.effort.largest) if easy else max(largest - 1, 3)
        yield


def _constant_sizes(bench: Bench) -> list[int]:
    """A branch may wait for a size that the code names."""
    near = (c + d for c in sorted(bench.constants) if 4 < c <= _LARGEST_CONSTANT for d in (1, 0))
    return list(dict.fromkeys(near))


def _sizes(bench: Bench) -> list[int]:
    return list(
        dict.fromkeys([2, 3, 4, *_constant_sizes(bench), *range(5, 2 * bench.effort.largest)])
    )


def _pieces(layout: Layout) -> list[Structure]:
    """The smallest structures that have items."""
    parts = {layout.tidy(part) for size in (2, 3) for part in layout.families(size).values()}
    return sorted((part for part in parts if part.items), key=lambda p: (p.length(), p))[:4]


def families(bench: Bench, space: Space) -> Steps:
    """The named families, shortest first."""
    layout = space.layouts[0]
    members = [
        (part.length(), name, size)
        for size in range(2, 2 * bench.effort.largest)
        for name, part in layout.families(size).items()
    ]
    # A famous graph is there for what no family of its size has.
    famous = layout.families(4).keys() - layout.families(5).keys()
    members.sort(key=lambda each: each[0] / (2 if each[1] in famous else 1))
    yield from _try_members(bench, space, [(name, size) for _, name, size in members])


def past_constants(bench: Bench, space: Space) -> Steps:
    """A small piece after that many idle points or items, and then the families at that size."""
    layout, sizes = space.layouts[0], _constant_sizes(bench)
    for size, piece in product(sizes, _pieces(layout)[:2]):
        idle = Structure(size, ()) if layout.widest else Structure(0, piece.items[:1] * size)
        _at_threshold(bench, _completed(bench, space, idle.beside(piece)))
        yield
    yield from _try_members(bench, space, list(product(layout.families(5), sizes)))


def _try_members(bench: Bench, space: Space, members: list[tuple[str, int]]) -> Steps:
    """Each member of a family, and a neighbour of it, until that family grows too hard."""
    layout, rng = space.layouts[0], bench.rng
    too_hard: dict[str, int] = {}
    for name, size in members:
        part = layout.families(size).get(name) if size < too_hard.get(name, size + 1) else None
        if part is None:
            continue
        part = layout.tidy(part)
        if not _at_threshold(bench, case := _completed(bench, space, part)):
            too_hard[name] = size
        elif not layout.widest:
            _at_threshold(bench, _completed(bench, space, balanced(part, rng)))
        elif not space.scalars:  # without any one item, the answer is likely to be the other
            for i in {0, len(part.items) - 1, rng.randrange(len(part.items) + 1)}:
                bench.attempt(_without(space, case, i))
        elif layout.columns:
            part = Style(layout, rng, bench.constants).renumbering(part)
            _at_threshold(bench, _completed(bench, space, part))
        yield


def unions(bench: Bench, space: Space) -> Steps:
    """Copies of a small piece add up its small error. Then unions of cases seen so far."""
    for piece in _pieces(space.layouts[0]) if len(space.layouts) == 1 else ():
        _follow_trend(bench, space, piece)
        yield
    for piece in _pieces(space.layouts[0]):
        if space.layouts[0].named and 2 * piece.n <= len(_RUN_TOGETHER):
            pair = _completed(bench, space, piece.copies(2))
            _at_threshold(bench, pair._replace(names=_RUN_TOGETHER))
        for copies in sorted(_sizes(bench)):
            if copies * piece.length() > 4 * _LARGEST_CONSTANT:
                break
            if not _at_threshold(bench, _completed(bench, space, piece.copies(copies))):
                break
            yield
        yield from islice(_mixed(bench, space), bench.effort.cases // 40)
    yield from _mixed(bench, space)


def _follow_trend(bench: Bench, space: Space, piece: Structure) -> None:
    """If each copy brings the target's optimum a step nearer to its bound, take enough copies to
    cross it. They may be far too many to try one by one."""
    few = [bench.at_threshold(_completed(bench, space, piece.copies(c))) for c in (1, 2, 3)]
    for cases in zip(*few, strict=False):  # the bounds past the optimum, then those at it
        first = bench.margin(cases[0])
        second = bench.margin(cases[1]) if first else None
        if not first or second is None or not 0 < second * first < first * first:
            continue
        if bench.margin(cases[2]) != 2 * second - first:
            continue
        steps = first // (first - second)
        for more in (steps, steps + 1):
            if more * piece.length() <= _LONGEST_UNION:
                pairs = zip(cases[0].scalars, cases[1].scalars, strict=True)
                scalars = tuple(a + more * (b - a) for a, b in pairs)
                bench.attempt(space.tidy(Case((piece.copies(1 + more),), scalars)), large=True)


def _mixed(bench: Bench, space: Space) -> Steps:
    layout, rng = space.layouts[0], bench.rng
    while bench.admitted:
        pool = bench.promising if bench.promising and rng.random() < 0.5 else bench.admitted
        first, second = (min(rng.choices(pool, k=3), key=Case.length).parts[0] for _ in range(2))
        size = rng.choice(_sizes(bench)[:8])
        padding = Structure(size, ()) if layout.widest else second
        options = [first.beside(second), first.copies(rng.randint(2, 4)), padding.beside(first)]
        if named := list(layout.families(size).values()):
            options.append(layout.tidy(rng.choice(named)).beside(first))
        _at_threshold(bench, _completed(bench, space, rng.choice(options)))
        yield


def critical(bench: Bench, space: Space) -> Steps:
    """Add items until the answer changes, then drop those that it does not need. Every step stays
    inside the precondition. For a formula this ends in a minimally unsatisfiable one."""
    while True:
        turn = _turning_point(bench, space, bench.rng.randint(2, bench.effort.largest - 2))
        yield
        if turn is None:
            continue
        before, after = turn
        bench.attempt(before)
        bench.attempt(after)
        case = _minimal(bench, space, after)
        bench.attempt(case)
        bench.attempt(disguised(space, case, bench.rng))
        positions = range(len(case.parts[0].items))
        for i in bench.rng.sample(positions, min(len(positions), 3)):
            bench.attempt(_without(space, case, i))
            yield


def doubled(bench: Bench, space: Space) -> Steps:
    """Two gadgets on the same points, side by side, may together allow what neither does alone.
    So repeat each item of a small minimal NO case in place."""
    while space.layouts[0].widest:
        turn = _turning_point(bench, space, _FEW_POINTS)
        yield
        if turn is None or bench.is_yes(turn[1]):
            continue
        case = disguised(space, _minimal(bench, space, turn[1]), bench.rng)
        part = case.parts[0]
        twice = part.with_items(tuple(item for item in part.items for _ in range(2)))
        longer = space.tidy(case.with_part(0, twice))
        if longer.length() <= case.length():
            return  # this shape has no repeats
        bench.attempt(longer)


def _turning_point(bench: Bench, space: Space, points: int) -> tuple[Case, Case] | None:
    """Two cases with different answers, of which the second has one item more."""
    layout, rng = space.layouts[0], bench.rng
    style = Style(layout, rng, bench.constants)
    n = points if layout.widest else 0
    case = _completed(bench, space, Structure(n, ()))
    if bench.admitted and (rng.random() < 0.2 or not layout.widest or not bench.allows(case)):
        case = rng.choice(bench.admitted)
    start = bench.is_yes(case)
    for _ in range(8 * max(n, 1) if start is not None else 0):
        part = case.parts[0]
        item = style.item(part.n)
        grown = space.tidy(case.with_part(0, part.with_items((*part.items, item))))
        if grown == case or (layout.widest and not item.members) or not bench.allows(grown):
            continue
        answer = bench.is_yes(grown)
        if answer != start:
            return None if answer is None else (case, grown)
        case = grown
    return None


def _minimal(bench: Bench, space: Space, case: Case) -> Case:
    """The case without the items that its answer does not need. It needs the last."""
    answer = bench.is_yes(case)
    for i in reversed(range(len(case.parts[0].items) - 1)):
        smaller = _without(space, case, i)
        if bench.is_yes(smaller) == answer and bench.allows(smaller):
            case = smaller
    return case


def _without(space: Space, case: Case, i: int) -> Case:
    return space.tidy(case.with_part(0, case.parts[0].replacing(i)))


def guided(bench: Bench, space: Space) -> Steps:
    """Mutate the cases that reached new code or came closest to failing, the newest most."""
    rng = bench.rng
    while True:
        if bench.promising and rng.random() < 0.7:
            case = bench.promising[int(len(bench.promising) * rng.random() ** 0.4)]
        elif bench.admitted:
            case = rng.choice(bench.admitted)
        else:
            case = random_case(space, rng, rng.randint(2, 6), bench.constants)
        case = mutated(space, case, rng, bench.constants)
        if case.length() > _LONGEST_MUTANT:
            bench.allows(case)  # only so that the step counts as work
        elif rng.random() < 0.3:
            bench.attempt(case)
        else:
            _at_threshold(bench, case)
        yield


def own_cases(bench: Bench) -> Steps:
    """From the reduction's `cases`, or the problem's `random_case`."""
    kind = bench.reduction.source
    draw = bench.reduction.cases or getattr(kind, "random_case", None)
    largest = bench.effort.largest
    for turn, size in zip(count(), cycle(range(2, largest + 1))):
        if draw is None or turn > 20 * bench.effort.cases:
            return
        if size > largest:
            continue
        board.begin("the generator of cases", CALL_SECONDS)
        with Defining(kind, "the generator of cases for"):
            source = draw(bench.rng, size)
        if source is not None and bench.attempt_instance(source) == "unknown":
            largest = max(largest - 1, 3)
        yield


def own_variants(bench: Bench, source: Problem) -> None:
    if defines(type(source), "variants"):
        with Defining(type(source)):
            variants = list(islice(source.variants(bench.rng), 8))  # type: ignore[attr-defined]
        for variant in variants:
            bench.attempt_instance(variant)
