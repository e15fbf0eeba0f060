"""What the engine's classes get from Python: spellings, pictures, refusals and saving."""
