"""For each shape: how a structure becomes its fields, its small cases, and its named families."""
