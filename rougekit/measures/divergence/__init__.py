"""Measures that compare the words or letters of summaries with sources or references."""
