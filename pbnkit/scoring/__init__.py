"""Score sheets over many boards: duplicate with its comparisons, and rubbers."""
