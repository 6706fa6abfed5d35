"""What the solvers and the checker share: instances and their meaning."""
