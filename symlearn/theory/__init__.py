"""The bounds of learning theory, each statement beside its proof."""
