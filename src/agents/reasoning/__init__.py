"""What can be said of a world without running it: estimates, needs, what enables what, proofs."""
