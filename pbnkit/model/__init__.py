"""Immutable values: cards, calls, deals, records and findings."""
