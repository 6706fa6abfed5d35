"""CaDiCaL. Its second argument is the file for a DRAT proof."""

from reductions.campaign.programs import Executable

PROGRAM = Executable(("cadical", "-q", "{}", "{proof}"), ("cnf",), version_option="--version")
