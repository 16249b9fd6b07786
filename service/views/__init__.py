"""What a reader sees of a tournament. GET and the feed both read through here, so they cannot disagree."""
