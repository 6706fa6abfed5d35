"""General-purpose engines: exact linear programming, SAT and subset sum."""
