"""The trusted code: a claim is proved or refuted only when this package says so.

It imports Python's standard library and FLINT, and nothing else. docs/kernel.md describes its logic.
"""
