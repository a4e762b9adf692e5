"""The course: lessons as data, judged by the engine."""
