"""What a rated event needs beside its table: rating changes, title norms and time controls."""
