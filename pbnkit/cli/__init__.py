"""The command line: a module to a command, and what it draws."""
