"""The release of roundbook, which each publication records."""

RELEASE = "0.2.0"
