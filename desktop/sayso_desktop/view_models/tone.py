"""What a message means to its reader. The theme gives each tone a colour."""

from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["good", "bad", "warning", "accent"]
