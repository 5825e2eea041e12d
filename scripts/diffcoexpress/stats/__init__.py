"""The statistics that both methods share."""
