"""What stands behind the history page: its requests, uploads and work off the event loop."""
