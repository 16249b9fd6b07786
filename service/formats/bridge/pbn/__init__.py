"""Portable Bridge Notation: deals, auctions, play and results."""
