"""Steps as an animation. Importing these modules needs the extra `gif`."""
