"""That no gadget has a better ratio, fewer bits or smaller coefficients; and polymorphisms."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np

from exact import limits
from exact.check.base import index, require
from exact.check.zero_one import check_infeasible
from exact.model.relations import Relation, Row, number_of
from exact.model.terms import Number, exact_number
from exact.proofs import synthesis
from exact.proofs.synthesis import Choice, NoSiggers, PenaltyTree, RatioDual


def _bits(row: Row, count: int) -> Row:
    require(len(row) == count and set(row) <= {0, 1}, "an assignment is not one")
    return row


def least_ratio(relation: Relation, target: str, dual: RatioDual) -> Number | None:
    """No gadget of any size has a smaller α. None if there is no gadget at all."""
    s = len(dual.rows)
    require(
        s <= limits.RATIO_ROWS and set(dual.rows) <= set(relation.rows),
        "a row is not the relation's",
    )
    # Each is a weight and the values of all nodes: the ports, the shared 0, and the columns.
    earned = [
        (-exact_number(y), (*row, 0, *(column >> r & 1 for column in range(2**s))))
        for r, (y, row) in enumerate(zip(dual.weights, dual.rows, strict=True))
    ]
    off: Number = 0
    for weight, ports, columns in dual.assignments:
        require(weight >= 0, "an assignment's weight is negative")
        earned.append(
            (exact_number(weight), (*_bits(ports, relation.width), 0, *_bits(columns, 2**s)))
        )
        off += 0 if ports in relation.rows else exact_number(weight)
    for u, v in combinations_with_replacement(range(relation.width + 1 + 2**s), 2):
        for table in synthesis.CONSTRAINTS[target]:
            total = sum(weight for weight, values in earned if table[2 * values[u] + values[v]])
            require(total >= 0, "the rows earn more than the assignments in some constraint")
    excess = sum(weight for weight, _ in earned)
    if excess <= 0:
        return None if off > 0 else 0
    return exact_number(Fraction(off) / excess)


def least_coefficient(relation: Relation, auxiliaries: int, tree: PenaltyTree) -> Number | None:
    """No penalty with so many auxiliary bits has a smaller greatest coefficient. None if there is
    no such penalty at all."""
    bits, steps = relation.width + auxiliaries, iter(tree)
    require(auxiliaries >= 0 and bits <= limits.PENALTY_BITS, "there are too many bits")
    bounds: list[Number] = []
    cases: list[set[Row]] = [set()]  # the assignments at which the penalty is 0
    while cases:
        zeros, step = cases.pop(), next(steps, None)
        require(step is not None, "a case is left open")
        if isinstance(step, Choice):
            require(step.row in relation.rows, "a row is not the relation's")
            choices = list(product((0, 1), repeat=auxiliaries))
            cases += [zeros | {step.row + rest} for rest in reversed(choices)]
        elif step is not None:
            terms = [(exact_number(y), _bits(x, bits)) for y, x in step.terms]
            require(all(y >= 0 or x in zeros for y, x in terms), "a multiplier is negative")
            require(sum(y for y, _ in terms) == 0, "the constant does not cancel")
            off = sum(y for y, x in terms if x[: relation.width] not in relation.rows)
            left = (sum(y for y, x in terms if x[i] and x[j]) for i, j in synthesis.monomials(bits))
            size = sum(max(each, -each) for each in left)
            if size or off <= 0:
                bounds.append(exact_number(Fraction(off) / size) if size else 0)
    return min(bounds, default=None)


def check_polymorphism(language: Sequence[Relation], arity: int, values: Sequence[int]) -> None:
    """`values` has the operation's value at all arguments, in order."""
    d = language[0].domain
    require(0 < arity <= 32 and len(values) == d**arity, "the operation's table is not whole")
    operation = np.array([index(x, d) for x in values])
    for relation in language:
        require(
            len(relation.rows) ** arity <= limits.OPERATION_USES, "there are too many rows to try"
        )
        images = np.zeros(len(relation.rows) ** arity, dtype=np.int64)
        for column in np.array(relation.rows).T:
            arguments = np.zeros(1, dtype=np.int64)
            for _ in range(arity):
                arguments = np.add.outer(arguments * d, column).ravel()
            images = images * d + operation[arguments]
        own = [number_of(row, d) for row in relation.rows]
        require(np.isin(images, own).all(), "the operation does not preserve a relation")


def check_escape(relation: Relation, rows: Sequence[Row], values: Sequence[int]) -> None:
    """The operation takes these rows of the relation to one that it does not have."""
    require(set(rows) <= set(relation.rows), "a row is not the relation's")
    image = tuple(values[number_of(column, relation.domain)] for column in zip(*rows, strict=True))
    require(image not in relation.rows, "the operation preserves these rows")


def check_siggers(language: Sequence[Relation], values: Sequence[int]) -> None:
    check_polymorphism(language, 4, values)
    pairs = synthesis.siggers_pairs(language[0].domain)
    require(all(values[s] == values[t] for s, t in pairs), "it is no Siggers operation")


def check_no_siggers(language: Sequence[Relation], proof: NoSiggers) -> None:
    for which, rows in proof.uses:
        count = len(language[index(which, len(language))].rows)
        require(len(rows) == 4 and all(0 <= i < count for i in rows), "a use is not four rows")
    constraints = synthesis.preserving(language, 4, proof.uses)
    constraints.clauses += synthesis.siggers_clauses(language[0].domain)
    check_infeasible(constraints, proof.refutation)
