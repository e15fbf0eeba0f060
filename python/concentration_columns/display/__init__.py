"""Pictures, step-throughs and games on show. No rule of either game lives here."""

from concentration_columns import _old_names as _old_names
