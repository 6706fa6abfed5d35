"""Nair, Ghalme, Talgam-Cohen and Rosenfeld, Strategic Representation (ICML 2022)."""
