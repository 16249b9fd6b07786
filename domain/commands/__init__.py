"""What officials can ask for in any sport. Each command stands beside the events that it causes."""
