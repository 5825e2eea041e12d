"""Fetch files from the network, once, and check them."""
