"""What the solvers and the checker share: numbers, instances and their meaning."""
