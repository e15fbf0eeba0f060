"""The lab in which students write a bot for Columns."""
