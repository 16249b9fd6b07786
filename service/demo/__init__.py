"""`serve --demo`: a small festival of invented entrants, played through the same commands as any real event.

- The events are `demo-chess`, `demo-badminton`, `demo-backgammon`, `demo-bridge` and `demo-day`. If a real tournament
  has one of those ids, the demo takes `demo-chess-2` and so on.
- They carry on after a restart, and after your own changes in the console. Once you enter, edit or remove an entrant,
  or edit the tournament's details, it is yours: the demo leaves it and takes the next id.
- A finished event starts again under the same id. The producer's choices and the look stay. If you changed it or made
  links for it, the old one goes to the bin.
- A start without `--demo` keeps every tournament to whose log you have added anything. It removes the demo's others,
  to the bin if they have your links or look.
"""
