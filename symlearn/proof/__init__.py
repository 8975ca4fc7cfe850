"""What users write with: claims, hints, results and theorems, and the bridge to and from sympy."""
