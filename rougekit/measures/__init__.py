"""The contract for measures, their registry, `evaluate`, and a file or folder for each family."""
