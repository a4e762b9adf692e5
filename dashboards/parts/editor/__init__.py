"""Editors for definitions and rule values. They edit plain data, which the record reader then checks."""
