"""The web server: routes, access and addresses."""
