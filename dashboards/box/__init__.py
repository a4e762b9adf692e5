"""The parts of the box page."""
