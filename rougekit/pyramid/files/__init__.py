"""Reads and writes pyramids, annotations and LitePyramid files."""
