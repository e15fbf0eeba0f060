"""Lets ``python -m concentration_columns`` work as the ``concentration-columns`` command."""

from concentration_columns.cli import main

if __name__ == "__main__":
    main()
