"""The tournaments in memory, their writers, and the workers that do slow jobs."""
