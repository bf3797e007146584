"""The part of the server that `cardgen edit` adds to the preview."""
