"""Files in and out. Readers are lenient and report each repair; writers are strict and warn of what is left out."""
