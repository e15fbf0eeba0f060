"""The labs, one folder each, which holds all that is known about it.

A check judges plain data. A probe is the small function that runs beside the student's code to
collect that data, so the modules that hold probes import as little as they can.
"""
