"""The page that puts a backup back."""
