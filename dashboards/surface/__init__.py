"""Python describes a page as a tree; one small JSComponent draws it and reports taps."""
