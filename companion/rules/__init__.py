"""The rules engine: pure functions over immutable values. `referee.play` is the way in."""
