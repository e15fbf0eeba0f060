"""The two ways in which grading a class can go wrong."""


class CourseError(ValueError):
    """The run cannot go on until the instructor fixes something. The message says what."""


class NeedsReview(Exception):
    """One submission cannot be given a score. Its student may read the message."""
