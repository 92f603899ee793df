"""What works on a whole world or many runs: check, sift, sweep, diff and tune."""
