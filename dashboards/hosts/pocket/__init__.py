"""The pocket edition: the same pages on one device, with Python running in the browser."""
