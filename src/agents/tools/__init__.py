"""What works on a whole world or many runs: check, sift, scenes, sweep, diff and tune."""
