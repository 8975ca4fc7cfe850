"""Normal forms: every term becomes a rational function of atoms, with a proof that the two are equal."""
