"""All code that reads an earlier stored format."""
