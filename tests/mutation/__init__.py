"""Measures the checks by mutation testing. Run it in tests/ with: python -m mutation"""
