"""Read the displays of lecture notes, in LaTeX or Markdown, as claims. Their text is never executed.

text -> tokens (lexer, markdown) -> displays and directives (macros, scanner) -> bracketed nodes (tree)
-> chains of relations (layout) -> terms (formula, relations) -> steps (displays, document)
-> claims (hypotheses) -> verdicts.
"""
