"""Stress-test other solvers on instances whose truth is certified."""
