"""Reports on results, for people and for other programs."""
