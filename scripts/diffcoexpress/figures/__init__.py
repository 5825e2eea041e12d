"""The figures of a comparison, drawn from its result tables and prepared data."""
