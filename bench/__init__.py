"""Benchmarks and drills. They drive a real server on loopback, and stop by themselves."""
