"""How hard the search tries. Work is counted, never timed, so a run repeats on any machine."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Effort:
    small_cases: int  # for the exhaustive part
    cases: int  # for each other strategy
    work: float  # for each strategy
    case_work: float
    largest: int  # the size of a random case
    map_calls: int  # after which the backward map gets only two solutions of each target
    symbolic_numbers: int = 4
    doubled_shares: int = 1  # of `work`, for the doubled cases, whose targets are the hardest

    def times(self, factor: float) -> "Effort":
        small_cases, cases = int(self.small_cases * factor), int(self.cases * factor)
        return replace(self, small_cases=small_cases, cases=cases, work=self.work * factor)

    def once_proved(self) -> "Effort":
        return self if self.work > USUAL.work else replace(USUAL.times(1 / 12), case_work=1_000)

    def for_lines(self, lines: int) -> "Effort":
        """A construction of a line or two has fewer places for a fault to hide. With no lines
        it is stamped out of parts."""
        return self.times(min(1, (2 + lines) / 6)) if lines else self


USUAL = Effort(
    small_cases=2_000, cases=400, work=25_000, case_work=2_500, largest=8, map_calls=3_000
)
# `verify` runs about a hundred of these at once. `--deep` tries them harder.
BUILT_IN = replace(USUAL.times(1 / 4), small_cases=1_000, case_work=1_000)
DEEP = Effort(
    small_cases=28_000,
    cases=5_000,
    work=500_000,
    case_work=20_000,
    largest=11,
    map_calls=60_000,
    symbolic_numbers=6,
    doubled_shares=4,
)
