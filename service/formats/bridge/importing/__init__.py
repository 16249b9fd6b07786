"""From a report to commands: for a new tournament, or for one that is running.

What a file becomes:

- A pair's or a team's number: Its id. Numbers shared between directions or sections become `1NS` and `1EW`, or `A1`
  and `B1`.
- Names but no numbers: A team takes its home table's number, and the pairs that start at table t take 2t − 1 and 2t.
- No rounds, as in USEBIO pairs: One round a session, in which each pair has several matches.
- Several sections: One field.
- A Swiss event: One that can be paired on. Any other has `"pairing": "given"`.
- A `MATCH` whose opponent is missing, empty or unknown: A sit-out. So is a round with no match, if the total has 12
  VPs for it.
- Three short matches among three teams in a round: A triple.
- A match with a score but no travellers: Its score stands. With only VPs to go by, it shows as 0-0.
- A match with no result at all: It stays open and scores nothing.
- A board missing from a match that was played: Not played.
- `TEAM_VICTORY_POINTS` or `NS_VICTORY_POINTS`: The match's VPs. Its `TEAM_SCORE` is then in IMPs.
- `A6040`: A fixed average.
- A score of 0 or none, as with `NP`, `Adj` or an empty contract: A pass-out, an award or a board not played,
  whichever gives the printed points. An award is its matchpoints over the board's top. With no points, `NP` is not
  played and a bare 0 a pass-out.
- An entrant with no place, where most have one: A stand-by. So is a pair with under half the boards, in a file of 12
  or more that prints no table.
- `HANDICAP`: A pair's handicap, which decides the places if the printed score includes it. A team's is a bonus if so.
- `STRAT_NUMBER`: The categories Stratum B, Stratum C and so on.
- A contract that does not give the score: The score counts. If no contract can give the score, the contract counts.
- `ADJUSTMENT`: A penalty or bonus, in matchpoints if the printed percentage shows that, and else in the event's
  score.
- Other cards at one table than at the rest: A fouled board.
- A faulty deal or lead: Left out, with a note.
"""
