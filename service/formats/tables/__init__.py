"""Standings, pairings, crosstables and cards as spreadsheets and as a static website."""
