"""Finds a solution's members under the handouts' two spellings."""

import re


def member(target, name):
    camel = "toString" if name == "__str__" else re.sub("_(.)", lambda m: m[1].upper(), name)
    return getattr(target, camel if hasattr(target, camel) else name)
