"""Seeded small samples on a coarse grid, where ties and tangencies are common."""

from reductions.problems import Serm

ROUTES = ("auto", "general", "branch", "thm14.1", "thm14.2")


def random_cost(rng, d, norms=("l2", "l1", "linf", "quadratic", "polytope")):
    cost = {"norm": rng.choice(norms)}
    fixed = [rng.randrange(d)] if rng.random() < 0.2 else []

    def vectors(count):
        return [[0 if j in fixed else rng.randint(-2, 2) for j in range(d)] for _ in range(count)]

    if cost["norm"] == "quadratic":
        rows = vectors(rng.randint(1, d))
        cost["matrix"] = [[sum(r[i] * r[j] for r in rows) for j in range(d)] for i in range(d)]
    elif cost["norm"] == "polytope":
        cost["vertices"] = vectors(rng.randint(1, 3))
    elif rng.random() < 0.4:
        cost["weights"] = [rng.choice([0, 1, 1, 2, 3]) for _ in range(d)]
    if rng.random() < 0.1:
        cost["kernel"] = vectors(1)
    return {**cost, "fixed": fixed}


def random_sample(rng, kind):
    """`kind` is l2, shared (any one seminorm), or for mixed costs polyhedral, hostile or any."""
    d, n = rng.randint(1, 3), rng.randint(1, 7)
    costs = [{"norm": "l2"}] if kind == "l2" else [random_cost(rng, d)]
    if kind == "polyhedral":
        costs = [random_cost(rng, d, ("l1", "linf", "polytope")) for _ in range(3)]
    if kind in ("hostile", "any"):
        costs = [random_cost(rng, d), random_cost(rng, d, ("l2", "quadratic"))]
    stance = -1 if kind == "hostile" else rng.choice([-1, 0, 0, 0, 1])
    spread, points = rng.choice([1, 2, 4]), []
    for _ in range(n):
        y, r = rng.choice([1, -1]), rng.randint(-3, 3)
        cost = {**rng.choice(costs), "scale": rng.choice([1, 1, 2])}
        x = [rng.randint(-spread, spread) for _ in range(d)]
        points.append((x, y, stance * y * abs(r) if stance else r, cost))
    if len(costs) == 1 and rng.random() < 0.15:
        return Serm(points, slack=rng.choice([1, "1/2"]))
    return Serm(points, ties=rng.choice(["move", "move", "stay", "worst"]))
