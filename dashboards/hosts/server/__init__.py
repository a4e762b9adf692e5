"""The web server: routes, access and downloads."""
