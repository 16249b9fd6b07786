"""The register of players, and FIDE's rating list. Both lie outside the logs, and only officials read them."""
