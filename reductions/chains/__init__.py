"""Chains of reductions: choosing one, following it both ways, and the hardness that it shows."""

from reductions.chains.following import extract as extract
from reductions.chains.following import reduce as reduce
