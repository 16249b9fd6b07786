"""The core routes, a file for each subject."""
