"""Benchmarks: `python -m benchmarks [odds] [quests] [load]`."""
