"""The hash chain, the archive, backups, and both databases."""
