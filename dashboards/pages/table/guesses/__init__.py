"""What the table page offers while cards are half-known: blaming one, showing one, checking the numbers."""
