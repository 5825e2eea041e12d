"""Gene sets, and their enrichment in modules."""
