"""Why a take cannot be judged or enrolled: one file for each kind of reason."""
