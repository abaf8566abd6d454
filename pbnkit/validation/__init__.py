"""Rules that compare a record with its replay, and repairs."""
