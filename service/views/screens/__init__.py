"""What drives the hall's screens and a broadcast. All of it is kept on shelves, and none can touch a result."""
