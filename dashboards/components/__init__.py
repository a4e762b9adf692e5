"""The parts of a page. Each draws from the engine's answers and holds no rule."""
