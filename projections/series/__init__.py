"""Tables over several tournaments, and one person's results in them."""
