"""The local page where a person marks. It needs the extra named mark."""
