"""Mirroring: one service pushes a tournament's sealed log to another, which shows it read-only."""
