"""Each file here lists its benchmarks as CASES, and imports nothing heavy at its top."""
