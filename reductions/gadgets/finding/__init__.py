"""`find` and `classify`: gadgets for a relation, and proofs that none is better."""
