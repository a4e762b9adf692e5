"""Games as tidy DataFrames."""
