"""The HTTP API and its web page. Internal: use `htr-serve`."""
