"""Orders for print shops."""
