"""Keeps a worker from every file but its own, from the network and from other processes."""
