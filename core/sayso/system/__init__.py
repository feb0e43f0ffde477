"""What belongs to this computer: its folders, preferences and screen."""
