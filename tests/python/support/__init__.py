"""The real binary, the servers and the Python peer that the tests put together."""
