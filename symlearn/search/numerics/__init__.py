"""Fast, untrusted evaluation and equation solving, for both halves of search."""
