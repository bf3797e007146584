"""Tables and lists as entries, one for each row."""
