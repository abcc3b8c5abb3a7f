"""One game on screen, event by event."""
