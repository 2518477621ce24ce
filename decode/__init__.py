"""Read handwriting with an exported model."""
