"""Halls full of phones and walls, for the `day` benchmark."""
