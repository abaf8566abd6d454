"""Replay of the auction and play, and the score of one board."""
