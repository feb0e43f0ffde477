"""The full-screen check-in desk. Its rules are in `view_models/kiosk.py`."""
