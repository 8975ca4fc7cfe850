"""Lecture notes, in LaTeX or Markdown, from checked statements and their proofs."""
