"""A different paper for each student, and the key. The questions are in labs/<lab>/quiz.py."""


class QuizError(Exception):
    """Says why no quiz was written."""
