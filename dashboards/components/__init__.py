"""The parts of the table page. Each draws from the engine's answers and holds no rule."""
