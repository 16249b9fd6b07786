"""Knockouts: the shapes of a bracket, and who takes which line of its draw."""
