"""What the pages know and decide, free of Qt. A widget of the matching name shows each."""
