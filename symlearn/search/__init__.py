"""The untrusted code that looks for proofs and counterexamples. docs/search.md describes its methods."""
