"""Counts and labels to weights."""
