"""Weights to predictions, scores and verdicts."""
