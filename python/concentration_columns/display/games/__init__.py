"""Whole games on show: pictures, play and step-throughs. The engine decides every move."""
