"""Bridge result files. Each reader fills a `Report`, and `importing` turns any report into commands."""
