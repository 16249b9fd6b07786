"""The algorithm of FIDE's Dutch system (C.04.3, February 2026). `rounds.pair_round` is the way in."""
