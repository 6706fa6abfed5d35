"""Circuit SAT: do some inputs make the last gate true?

Cook (1971); Levin (1973).
"""

from random import Random
from typing import Any, Self

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from exact.model.terms import Condition
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Natural
from reductions.shapes.validation import listed, wholes


@problem
class CircuitSat(Problem):
    """The inputs are the wires 1 … n, and each gate is the next wire. A gate is the AND of some
    earlier wires, where −w is w negated. A solution has a signed literal for each input."""

    inputs: Natural
    gates: Any

    def validate(self) -> None:
        super().validate()
        self.gates = [wholes(gate, "a gate", None) for gate in listed(self.gates, "gates")]
        if not self.gates:
            raise InputError("a circuit needs a gate")
        for wire, gate in enumerate(self.gates, self.inputs + 1):
            if not all(0 < abs(w) < wire for w in gate):
                raise InputError(f"the gate of wire {wire} reads a wire that is not before it")

    def model(self, m: Builder) -> Form:
        x = m.literals(self.inputs)
        wires: dict[int, Condition] = {**x}
        wires |= m.bools(range(len(x) + 1, len(x) + len(self.gates) + 1))
        for wire, gate in enumerate(self.gates, self.inputs + 1):
            value = m.all(wires[w] if w > 0 else ~wires[-w] for w in gate)
            m.require(m.implies(wires[wire], value) & m.implies(value, wires[wire]))
        m.require(wires[len(wires)])
        return x

    def sizes(self) -> dict[str, int]:
        return {"n": self.inputs + len(self.gates), "m": sum(map(len, self.gates))}

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        n = rng.randint(1, (size + 1) // 2)
        widest = rng.choice([2, 4, 4, 9])
        gates = [
            [rng.choice([1, -1]) * rng.randint(1, wires) for _ in range(rng.randint(0, widest))]
            for wires in range(n, n + size)
        ]
        return cls(n, gates)
