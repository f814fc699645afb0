"""Term-weighting schemes, side by side."""
