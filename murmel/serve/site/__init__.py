"""The static site, whose Python runs in the browser."""
