"""The state of the Papers page, and what each step of the two published systems shows."""
