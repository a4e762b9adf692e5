"""What the subcommands do and print."""

REFUSED, UNUSABLE = 1, 2  # exit statuses
