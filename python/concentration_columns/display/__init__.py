"""Pictures, step-throughs and games on show. No rule of either game lives here."""
