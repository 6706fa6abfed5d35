import random

import numpy as np
import pytest
from scipy.optimize import linprog

from exact.engines.core_program import CoreProgram


def test_setting_rows_aside_changes_no_optimum():
    rng, n = random.Random(0), 40
    weights = [rng.randint(1, 3) for _ in range(n)]
    program, rows = CoreProgram(weights), []
    for _ in range(15):
        for _ in range(60):
            core = frozenset(rng.sample(range(n), 5))
            program.add(core)
            rows.append([float(i in core) for i in range(n)])
        program.retract(false := rng.randrange(len(rows)))
        rows[false] = [0.0] * n
        decided = rng.sample(range(n), 6)
        wrong, right = set(decided[:3]), set(decided[3:])
        x, duals = program.solve(wrong, right)
        true = np.array([row for row in rows if any(row)])
        bounds = [(i in wrong, 0 if i in right else 1) for i in range(n)]
        best = linprog(weights, -true, -np.ones(len(true)), bounds=bounds).fun
        assert x @ weights == pytest.approx(best) and (true @ x > 1 - 1e-5).all()
        # The duals, each beside its own core, prove that optimum.
        spare = weights - duals @ np.array(rows)
        assert duals.sum() + spare[list(wrong)].sum() == pytest.approx(best)
        assert np.delete(spare, list(right)).min() > -1e-6
