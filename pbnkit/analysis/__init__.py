"""What a hand is worth: measures over holdings, and double-dummy tricks."""
