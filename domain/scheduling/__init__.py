"""The order of play on shared courts: who is called next, why others wait, and when they are likely to play."""
