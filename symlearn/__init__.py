"""A proof assistant for the inequalities of learning theory."""
