"""The values that a tournament is made of, and the base classes of sports, pairings, criteria and commands."""
