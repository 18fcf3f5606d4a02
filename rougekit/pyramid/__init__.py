"""The pyramid method: its types and files, and manual, automatic and built scores."""
