"""Builds pyramids from references and annotates summaries against them, after PyrEval."""
