"""The release number, in the lowest layer so that any output can name it."""

VERSION = "0.3.0"
