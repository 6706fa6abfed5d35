"""Small, structured, random, mutated and simpler instances, for any problem made of shapes."""
