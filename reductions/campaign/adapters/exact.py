"""Our own solver."""

from reductions.campaign.adapters import Adapter, Reply


def ask(path: str) -> Reply:
    from reductions.core.solving import solve
    from reductions.formats.instances import load

    result = solve(load(path)).to_json()
    optimal = result.get("optimum") is not None
    return Reply(result["answer"], witness=result.get("witness"), optimal=optimal)


_OURS = (
    "reductions.formats.instances",
    "reductions.core.solving",
    "exact.strategic.serm.solve",
    "exact.engines.sat",
    "scipy.optimize",
)
ADAPTER = Adapter(ask, "reductions", _OURS, ("json",))
