"""Sizes past which input is refused at once. docs/limits.md explains them."""

from exact.errors import InputError

FILE_BYTES = 256 * 2**20
PROOF_BYTES = 2**30  # of a SAT proof of ours in binary, before it is packed
CERTIFICATE_BYTES = 2**31  # in base 64, the longest such proof fits
PROOF_VARIABLES = 10_000_000
DIGITS = 1_000_000
EXPONENT = 10_000
DIMENSION = 100_000
DENSE_DIMENSION = 1_000  # for work that needs a d-by-d matrix
CELLS = 50_000_000  # points times dimension, for work that needs every cell
VARIABLES = 1_000_000  # 0/1 variables, graph nodes, numbers in a list
CLAUSES = 5_000_000
ENUMERATION = 2**24
HALVED_ITEMS = 64  # subset sum by meeting in the middle
BITSET = 2**30
TABLE = 2**24  # sums of a knapsack's weights
CLIQUE_NODES = 5_000  # for the clique search
MATRIX_CELLS = 2**23  # rows times variables, for branch and bound
SWEEP_CELLS = 2**22  # choices times rows, in a sweep of branch and bound
SWEEP_BITS = 62  # to which a sweep rounds its slacks
GAME_POINTS = 2_100
PORTS = 20
TABLE_ROWS = 2**20  # of a gadget's table
SOLVED_ROWS = 2**12  # where each row needs a solver
FACTOR_CELLS = 2**14
ELIMINATION_CELLS = 2**27
LOCAL_ROWS = 2_000_000  # combinations of states and values in a local reduction's proof
DOMAIN = 4  # of a relation
RELATION_CELLS = 2**12  # its possible rows
RATIO_ROWS = 6
PENALTY_BITS = 10
GADGET_NODES = 11
OPERATION_ARGUMENTS = 2**12
OPERATION_USES = 2**24
COUNTING_STATES = 200_000
COUNTED_ASSIGNMENTS = 50_000
LISTED_SOLUTIONS = 2_000


def at_most(limit: int, size: int, what: str) -> None:
    if size > limit:
        shown = f"{size:,}" if size < 10**18 else f"about 2^{size.bit_length()}"
        raise InputError(f"{what} is {shown}, past the limit of {limit:,}")
