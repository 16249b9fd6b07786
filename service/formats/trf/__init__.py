"""FIDE's Tournament Report File: TRF16, JaVaFo's TRFx and TRF-2026.

How the faults of real files are read:

- Names padded by byte, starting late or pushing the columns: the columns are found again.
- Dates in any usual form: day before month where both fit, with the other reading reported; of such a birth date,
  only the year.
- `+`, `=` or `-` without an opponent: the pairing's bye, a half-point bye, a zero-point bye.
- Byes without any result: what the points column shows. Over several rounds that is a guess, with half-point byes
  preferred.
- A points column that the results do not explain: the results stand.
- A game without colours: the lower start number had White.
- A game or a result on one player's line only: both have it.
- A round in which nobody is paired: a round without games.
- An opponent and no result: a game in play; in an earlier round of a Swiss, a postponed one.
- A made-up player such as `spielfrei`: their opponents had byes.
- A player absent to the end, or from the last two rounds: withdrawn.
- Two lines that disagree about a game; an unknown opponent or result: refused.

What the table depends on and no record can say goes in comment lines that start with `### roundbook`: lots,
play-offs, a named winner, tie-breaks without a FIDE code, the edition, postponed games, a round robin's early leaver
and, in TRF16, penalties. A comment that no longer fits the records is left out and reported.
"""
