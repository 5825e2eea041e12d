"""From values as read to a matrix that is ready for correlation."""
