"""Dealing under a condition: counting, planning, sampling and odds."""
