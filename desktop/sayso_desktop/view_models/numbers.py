"""Numbers as they are printed: with a true minus sign, and never a negative zero."""


def number(value: float, decimals: int = 2, *, signed: bool = False) -> str:
    return f"{value:{'+' if signed else ''}z.{decimals}f}".replace("-", "−")
