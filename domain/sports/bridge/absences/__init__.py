"""Contestants who leave, come late or stay away, by the White Book (2.4 and 3.3.9)."""
