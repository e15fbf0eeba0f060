"""Lets ``python -m concentration_columns`` stand in for the ``concentration-columns`` command."""

from concentration_columns.cli import main

if __name__ == "__main__":
    main()
