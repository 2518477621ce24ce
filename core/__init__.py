"""What training and decoding share. Internal: the public API is in `htr.decode` and `htr.train`."""
