"""The settings that every page's templates share."""

from typing import Any

import jinja2


def html_templates(*packages: str, **whitespace: Any) -> jinja2.Environment:
    """Those in these packages' `templates` folders. Whatever is not Markup is escaped."""
    loaders = [jinja2.PackageLoader(f"concentration_columns.{name}") for name in packages]
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        **whitespace,
    )
