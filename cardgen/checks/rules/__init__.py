"""Reading a deck's rules, and testing its cards against them."""
