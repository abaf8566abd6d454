"""Readers and writers, a family to a package. `registry` lists them."""
