"""The Columns lab: a BlockManager, and a main() that demonstrates it."""
