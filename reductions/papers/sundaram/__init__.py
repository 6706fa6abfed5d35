"""Sundaram, Vullikanti, Xu and Yao, PAC-learning for Strategic Classification (JMLR 24, 2023)."""
