"""A gadget over a user's own relations, or the polymorphism that rules one out."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, product

from exact import limits
from exact.budget import Budget, Undecided, spend
from exact.engines import zero_one
from exact.model.constraints import Constraints
from exact.model.relations import Relation, Row, number_of
from exact.proofs.synthesis import Progress, forbidding, scope_of
from exact.synthesis.operations import find_operation
from reductions.problems.logic.csp import Csp

Uses = list[tuple[int, Row]]  # a relation's position, and the variables that it is put on
_SMALL_CELLS = 300_000
_SMALL_WORK = 30_000


def with_equality(language: list[Relation]) -> list[Relation]:
    d = language[0].domain
    equality = Relation(tuple((x, x) for x in range(d)), d)
    return [*language, equality]


def small_gadget(relation: Relation, language: list[Relation], progress: Progress) -> Uses | None:
    """With as few further variables as possible, while that is cheap to ask."""
    for n in range(relation.width, relation.width + 5):
        candidates = sum(n**each.width for each in language)
        if candidates * relation.domain**n > _SMALL_CELLS:
            return None
        progress(f"trying {n} variables")
        with suppress(Undecided), Budget(work=_SMALL_WORK):
            if (uses := _with_variables(relation, language, n)) is not None:
                return uses
        spend(0)
    return None


def _with_variables(relation: Relation, language: list[Relation], n: int) -> Uses | None:
    """Choose uses that each row extends to satisfy, and that every other assignment breaks."""
    d, rows = relation.domain, relation.rows
    candidates = [
        (i, scope)
        for i, each in enumerate(language)
        for scope in product(range(n), repeat=each.width)
    ]
    used, others = len(rows) * n * d + 1, [list(each.others()) for each in language]
    bits = Constraints(used + len(candidates) - 1)
    for r, row in enumerate(rows):
        for v in range(n):
            bits.clauses.append([(r * n + v) * d + x + 1 for x in (row[v : v + 1] or range(d))])
        for c, (i, scope) in enumerate(candidates, used):
            clauses = forbidding(tuple(r * n + v for v in scope), others[i], d)
            bits.clauses += ([-c, *clause] for clause in clauses)
    allowed = [set(each.rows) for each in language]
    for row, rest in product(relation.others(), product(range(d), repeat=n - relation.width)):
        values = row + rest
        numbered = enumerate(candidates, used)
        bits.clauses.append(
            [c for c, (i, scope) in numbered if tuple(values[v] for v in scope) not in allowed[i]]
        )
    true = zero_one.solve(bits, prove=False).witness
    return None if true is None else [use for c, use in enumerate(candidates, used) if c in true]


def by_indicator(
    relation: Relation, language: list[Relation]
) -> Uses | tuple[list[Row], list[int]]:
    """A gadget; or else some rows, and a polymorphism that takes them out of the relation.

    With s rows, the polymorphisms of arity s settle it. A few rows often do, so they go first.
    """
    d, s = relation.domain, len(relation.rows)
    for arity in sorted({min(s, 1), min(s, 2), min(s, 3), s}):
        if arity == s:
            limits.at_most(limits.OPERATION_ARGUMENTS, d**s, f"{d}^(the relation's rows)")
            longest = max(len(each.rows) for each in language)
            limits.at_most(limits.OPERATION_USES, longest**s, f"{longest}^(the relation's rows)")
        for rows, _ in zip(combinations(relation.rows, arity), range(60), strict=False):
            ports = tuple(number_of(column, d) for column in zip(*rows, strict=True))
            found = find_operation(
                language, arity, forbidding(ports, relation.rows, d), prove=False
            )
            if found.values is not None:
                return list(rows), found.values
    name = {t: ports.index(t) for t in ports}
    uses: Uses = [(len(language) - 1, (name[t], v)) for v, t in enumerate(ports) if name[t] != v]
    for use in found.uses:
        scope = scope_of(language, use)
        uses.append((use[0], tuple(name.setdefault(t, len(ports) + len(name)) for t in scope)))
    return uses


def _solvable(language: list[Relation], uses: Uses, width: int, avoiding: Iterable[Row]) -> bool:
    """Whether the uses can be satisfied with the ports at none of these rows."""
    d, n = language[0].domain, max([width, *(v + 1 for _, scope in uses for v in scope)])
    bits, others = Constraints(n * d), [list(each.others()) for each in language]
    bits.clauses += (list(range(v * d + 1, v * d + d + 1)) for v in range(n))
    bits.clauses += forbidding(tuple(range(width)), avoiding, d)
    for i, scope in uses:
        bits.clauses += forbidding(scope, others[i], d)
    return zero_one.solve(bits, prove=False).witness is not None


def _smaller(relation: Relation, language: list[Relation], uses: Uses) -> Iterator[Uses]:
    """Drop the uses that are not needed, long runs first; merge two variables; and again."""
    width, every = relation.width, [*relation.rows, *relation.others()]

    def has_all_rows(uses: Uses) -> bool:
        return all(_solvable(language, uses, width, set(every) - {row}) for row in relation.rows)

    while True:
        run = max(len(uses) // 2, 1)
        while run:
            for end in range(len(uses), 0, -run):
                rest = uses[: max(end - run, 0)] + uses[end:]
                if not _solvable(language, rest, width, relation.rows):
                    yield (uses := rest)
            run //= 2
        variables = sorted({v for _, scope in uses for v in scope})
        merged = (
            sorted({(i, tuple(u if x == v else x for x in scope)) for i, scope in uses})
            for u, v in combinations(variables, 2)
            if v >= width
        )
        if (fewer := next(filter(has_all_rows, merged), None)) is None:
            return
        yield (uses := fewer)


def trimmed(relation: Relation, language: list[Relation], uses: Uses) -> Csp:
    """As small as a limited effort makes it."""
    with suppress(Undecided), Budget(work=10 * _SMALL_WORK):
        for smaller in _smaller(relation, language, sorted(set(uses))):
            uses = smaller
    name = {v: v for v in range(relation.width)}
    renamed = [(i, [name.setdefault(v, len(name)) for v in scope]) for i, scope in uses]
    rows = [list(map(list, each.rows)) for each in language]
    del rows[max((i for i, _ in uses), default=-1) + 1 :]
    return Csp(len(name), relation.domain, rows, [[i, scope] for i, scope in renamed])
