"""Find the proof of a local reduction, or the row of a table that stands in its way."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from exact.budget import Undecided, spend
from exact.check.local import Affine, Inequalities, Row, Tables
from exact.engines import zero_one
from exact.model.constraints import Constraints
from exact.model.terms import Number
from exact.numbers.notation import rational
from exact.proofs.gadgets import Decoding, LocalProof, State
from reductions.gadgets.construction import Construction
from reductions.gadgets.part_tables import PartTables
from reductions.gadgets.parts import Node
from reductions.gadgets.ports import Ports
from reductions.gadgets.tables import find_order

_CANDIDATES = 5_000
_LETTERS = "abcdefgh"


def prove(construction: Construction) -> tuple[LocalProof, Tables]:
    """Raises Undecided, with what went wrong."""
    orders: list[tuple[int, ...]] = []

    def ordering(ports: Ports) -> Sequence[int]:
        if (order := find_order(ports)) is None:
            raise Undecided("a part is too tangled for its table")
        orders.append(order)
        return order

    parts = PartTables(construction, ordering)
    tables = parts.tables()
    nearest: tuple[tuple[int, int], Inequalities, Row | None] | None = None
    for candidate in islice(_candidates(tables), _CANDIDATES):
        trial = Inequalities(tables, candidate._replace(orders=tuple(orders)))
        if rows := list(trial.upper()):
            distance = 3, len(rows)
        else:
            trial, rows = _decoded(trial)
            distance = (2, len(rows)) if rows else (1, 0)
            if not rows and trial.threshold_fits():
                return trial.proof, tables
            if rows and trial.allowance() and not _decoded(_at_its_total(trial))[1]:
                distance, rows = (1, 0), []
        distance = (
            distance[0] + 3 * (len(set(candidate.encoding)) < len(tables.values)),
            distance[1],
        )
        if nearest is None or distance < nearest[0]:
            nearest = distance, trial, rows[0] if rows else None
    if nearest is None:
        raise Undecided(
            "the shared part and a variable's part have no states that fit the source's values"
        )
    _, trial, row = nearest
    if row is None:
        total = formula(Affine(*(-parts.sign * x for x in trial.total())))
        raise Undecided(f"the parts fit together, but they add up to k = {total}")
    raise Undecided(_explained(construction, parts.sign, row))


def _at_its_total(trial: Inequalities) -> Inequalities:
    return Inequalities(Tables(**{**vars(trial.tables), "threshold": trial.total()}), trial.proof)


def _candidates(t: Tables) -> Iterator[LocalProof]:
    """Each choice of g* and e fixes the constants. The decodings are left to find."""
    base = min(t.shared.values(), default=0)
    for g in (g for g, cost in t.shared.items() if cost == base):
        for e in product(t.variable[g], repeat=len(t.values)):
            spend(len(t.relations))
            variables = [(t.variable[g][p], u) for p, u in zip(e, t.values, strict=True)]
            constraints = [
                (cost, r)
                for kind, relation in t.relations.items()
                for xs, r in relation.items()
                if r is not None
                and (cost := t.constraint[kind, g][tuple(e[x] for x in xs)]) is not None
            ]
            a = _slope(variables) or _slope(constraints) or 1
            if a <= 0:
                continue
            betas = [
                min((cost - a * u for cost, u in own), default=0)
                for own in (variables, constraints)
            ]
            numbers = map(rational, (a, base, *betas))
            proof = LocalProof("exact" if t.bound else "tight", *numbers, g, e, (), ())  # type: ignore[arg-type, call-arg]
            yield proof
            entries = [entry for relation in t.relations.values() for entry in relation.items()]
            if t.bound and all(r in (0, None) for _, r in entries):
                for z in range(len(t.values)):
                    if all(r == 0 for xs, r in entries if z in xs):
                        yield proof._replace(form="repair", harmless=z)


def _slope(points: list[tuple[Number, Number]]) -> Number | None:
    """Of the target's cost against the source's."""
    other = next((point for point in points if point[1] != points[0][1]), None)
    return None if other is None else Fraction(other[0] - points[0][0]) / (other[1] - points[0][1])


def _decoded(trial: Inequalities) -> tuple[Inequalities, list[Row]]:
    """With a decoding for each shared state. Where none works, the encoding's inverse stands in."""
    inverse = {p: x for x, p in enumerate(trial.proof.encoding)}
    decodings, failing = [], None
    for g in sorted(trial.tables.shared, key=lambda g: g != trial.proof.shared):
        states = trial.tables.variable[g]
        found = None if failing is not None else _decoding(trial, g)
        if found is None:
            failing = g if failing is None else failing
            found = {p: inverse.get(p, _closest(p, trial.proof.encoding)) for p in states}
        decodings.append(Decoding(g, tuple(found.items())))
    trial = Inequalities(trial.tables, trial.proof._replace(decodings=tuple(decodings)))
    return trial, [row for row in trial.lower() if failing in (None, row.shared)]


def _closest(p: State, encoding: Sequence[State]) -> int:
    return min(
        range(len(encoding)), key=lambda x: sum(a != b for a, b in zip(p, encoding[x], strict=True))
    )


def _decoding(trial: Inequalities, g: State) -> dict[State, int] | None:
    """One SAT question, with a variable for each state and value."""
    t, values = trial.tables, range(len(trial.tables.values))
    number = {pair: v for v, pair in enumerate(product(t.variable[g], values), 1)}
    clauses = {tuple(number[p, x] for x in values) for p in t.variable[g]}
    clauses |= {(-v,) for (p, x), v in number.items() if trial.variable_row(g, p, x)}
    for kind, relation in t.relations.items():
        for ports, cost in t.constraint[kind, g].items():
            spend(len(relation) / 20)
            for xs in relation if cost is not None else ():
                if trial.constraint_row(kind, g, ports, xs):
                    clauses.add(
                        tuple(sorted({-number[pair] for pair in zip(ports, xs, strict=True)}))
                    )
    constraints = Constraints(len(number), list(map(list, sorted(clauses))))
    true = zero_one.solve(constraints, prove=False).witness
    return None if true is None else {p: x for (p, x), v in number.items() if v in true}


def formula(form: Affine, last: str = "k") -> str:
    """As a person would write it.

    >>> formula(Affine(0, 1, -2, 0))
    'n − 2m'
    """
    terms = []
    for a, symbol in ((form.n, "n"), (form.m, "m"), (form.k, last), (form.constant, "")):
        size = max(a, -a)
        digits = (
            "" if size == 1 and symbol else f"({size})" if symbol and size.denominator > 1 else size
        )
        if a:
            terms.append(f"{'+' if a > 0 else '−'} {digits}{symbol}")
    return " ".join(terms).removeprefix("+ ") or "0"


def _explained(c: Construction, sign: int, row: Row) -> str:
    def spelt(node: Node, letter: str) -> str:
        own = (
            node.name
            if node.role == "shared"
            else f"{letter}[{node.name!r}]"
            if node.name
            else letter
        )
        return f"~{own}" if node.negated else own

    letters = "x" if row.part == "variable" else _LETTERS if c.source.negates else "uv"
    settings = [f"{spelt(node, '')} = {x}" for node, x in zip(c.shared, row.shared, strict=True)]
    for letter, state in zip(letters, row.ports, strict=False):
        settings += [f"{spelt(node, letter)} = {x}" for node, x in zip(c.ports, state, strict=True)]
    literals = ", ".join(
        f"~{a}" if negated else a for a, negated in zip(letters, row.kind, strict=False)
    )
    part = f"the {row.part} part" + (f" on ({literals})" if row.part == "constraint" else "")
    if not sign:
        outcome = (
            "has no solution, and needs one"
            if row.cost is None
            else "has a solution, and must have none"
        )
    else:
        has = "has no solution" if row.cost is None else f"has the best value {-sign * row.cost}"
        words = {
            "≤": ("at most", "at least"),
            "≥": ("at least", "at most"),
            ">": ("more than", "less than"),
        }
        due = (
            "no solution"
            if row.limit is None
            else f"{words[row.needed][sign > 0]} {-sign * row.limit}"
        )
        outcome = f"{has}, and must have {due}"
    return f"at {', '.join(settings) or 'every state'}, {part} {outcome}"
