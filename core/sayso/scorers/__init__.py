"""The voice scorers and the words scorer."""
