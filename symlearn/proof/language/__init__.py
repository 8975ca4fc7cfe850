"""The proof language: proofs as Python functions, whose steps search closes one by one. See docs/proofs.md.

Nothing here is trusted. Each step becomes a theorem of the kernel, and the last is checked against the claim.
"""
