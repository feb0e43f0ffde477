"""The demo and the set-up check, which run the whole job on the bundled voices."""
