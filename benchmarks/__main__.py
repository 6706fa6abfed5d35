"""python -m benchmarks [ROW…]"""

import math
import os
from importlib import import_module
from pathlib import Path
from statistics import geometric_mean

import click


@click.command()
@click.argument("names", nargs=-1)
@click.option("--seed", default=0, help="Of the inputs.")
@click.option("--limit", default=60.0, help="Seconds for each peer on each input.")
@click.option("--data", default=Path("../shared/data"), help="Has tables/ and cnf/, if present.")
def main(names: tuple[str, ...], seed: int, limit: float, data: str) -> None:
    """Time us and the peers on the same inputs, one thread each, and print the ratios."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")
    from benchmarks import programs, sat_proofs
    from benchmarks.gadget_rows import GADGET_ROWS
    from benchmarks.rows import ROWS, Terms
    from reductions.campaign.adapters import all_adapters

    ROWS.update(programs.ROWS)
    for adapter in all_adapters().values():  # imports are not timed
        for module in adapter.modules * (adapter.package != "ortools"):
            import_module(module)
    ROWS.update(sat_proofs.ROWS)
    ROWS.update(GADGET_ROWS)
    rows = {row.__name__.replace("_", "-"): row for row in ROWS}
    if unknown := set(names) - rows.keys():
        raise click.UsageError(f"no row {min(unknown)}; the rows are {', '.join(rows)}")
    for name in names or rows:
        click.echo(f"\n{name:34} {'ours':>9} {'check':>9} {'peer':>9} {'ratio':>9}")
        ratios = []
        for race in rows[name](Terms(seed, limit, Path(data))):
            checking = "" if race.checking is None else f"{race.checking:.4f}"
            times = f"{race.ours.seconds:9.4f} {checking:>9} {race.theirs:9.4f} {race.ratio:9.2f}"
            notes = "; ".join([race.winner or "no peer in time", *race.notes])
            click.echo(f"  {race.name:32} {times}  {notes}")
            ratios += [] if math.isnan(race.ratio) else [race.ratio]
        click.echo(
            f"  geometric mean {geometric_mean(ratios):.2f}, least {min(ratios):.2f}, "
            f"target {ROWS[rows[name]]:.2f}"
        )


main()
