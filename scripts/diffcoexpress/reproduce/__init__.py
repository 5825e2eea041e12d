"""The two papers: their simulation study, and their numbers beside those of a run."""
