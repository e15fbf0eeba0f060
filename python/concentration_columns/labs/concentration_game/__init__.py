"""The lab in which students write Tile, FooList and a game for two players."""
