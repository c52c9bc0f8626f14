"""What a network does to whole regions: motions, proofs and invariants."""
