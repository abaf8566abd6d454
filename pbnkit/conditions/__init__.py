"""Conditions on a deal: the expression tree, its parsers and its evaluation."""
