"""What drives the hall's screens and a broadcast. All of it is kept in side tables, which cannot change a result."""
