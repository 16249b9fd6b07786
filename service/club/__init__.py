"""What spans a club's tournaments: series, members' pages, and events that come round every week."""
