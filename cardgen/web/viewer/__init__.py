"""What `cardgen preview` serves. The editor adds to it."""
