"""Loading pictures, and laying a finished one on its card with a bleed."""
