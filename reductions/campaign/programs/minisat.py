"""MiniSat. Its model goes to a file, and it has no option that prints its version."""

from reductions.campaign.programs import Executable

PROGRAM = Executable(("minisat", "-verb=0", "{}", "{result}"), ("cnf",))
