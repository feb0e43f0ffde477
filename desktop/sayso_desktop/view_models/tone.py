"""What a message means to its reader. The theme gives each tone a colour."""

from typing import Literal

type Tone = Literal["good", "bad", "warning", "accent"]
