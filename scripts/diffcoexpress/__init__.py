"""Find groups of genes whose correlation changes between conditions."""

__version__ = "0.1.0"
