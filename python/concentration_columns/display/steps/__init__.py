"""Step-throughs: the engine's events, told as steps, and the player that shows them."""
