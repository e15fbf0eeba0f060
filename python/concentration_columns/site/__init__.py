"""A static JupyterLite site that runs the engine in the student's browser."""


class SiteError(Exception):
    """Why no site was written, for the instructor."""
