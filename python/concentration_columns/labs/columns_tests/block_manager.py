"""A right BlockManager, so that you can run your tests. handout.md says what it does.

You do not need to change this file or to hand it in. The checks use their own managers.
"""

from concentration_columns.labs.columns_tests import BlockManager

__all__ = ["BlockManager"]
