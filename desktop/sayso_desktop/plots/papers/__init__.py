"""The figures of the Papers page."""
