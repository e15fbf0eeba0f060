"""Refuses a pickle whose format this release does not know."""


def check_version(kind: type, found: object, known: int) -> None:
    if found != known:
        raise ValueError(
            f"this {kind.__name__} was saved in format {found}, and this concentration_columns "
            f"reads format {known}: upgrade the package"
        )
