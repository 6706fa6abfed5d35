"""The paper's constructions, as families for `generate`."""
