"""Entry lists, from spreadsheets or pasted text."""
