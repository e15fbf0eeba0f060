"""Bots: play a game thousands of times and see how it goes."""
