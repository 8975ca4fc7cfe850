"""Mathematics as lecture notes hold it: LaTeX."""
