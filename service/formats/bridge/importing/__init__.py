"""From a report to commands: for a new tournament, or for one that is running."""
