"""The lab in which students write the tests, and the BlockManager that they test."""

from concentration_columns.labs.columns_tests.manager import BlockManager

__all__ = ["BlockManager"]
