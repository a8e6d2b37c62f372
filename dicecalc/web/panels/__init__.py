"""What a part of a page shows, worked out from the engine."""
