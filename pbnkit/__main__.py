"""`python -m pbnkit` is the same as `pbnkit`."""

from pbnkit.cli.main import main

if __name__ == "__main__":
    main()
