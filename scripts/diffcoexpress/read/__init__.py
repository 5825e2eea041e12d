"""Readers of users' files. They know formats and no statistics."""
