"""The pocket edition: the board and the service as a static site, with Python in a worker."""
