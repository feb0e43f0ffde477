"""Finds each prompt word's nearest-sounding others, which takes too long to do while drawing a prompt.

uv run packaging/make_sound_alikes.py      after any change to the word lists
"""

from sayso.text.phonetic_distance import nearest
from sayso.text.word_lists import SOUND_ALIKES, vocabulary

KEPT = 8


def main() -> None:
    words = vocabulary()
    lines = (
        f"{word} {' '.join(f'{other} {distance:g}' for other, distance in others)}\n"
        for word, others in zip(words, nearest(words, words, KEPT), strict=True)
    )
    SOUND_ALIKES.write_bytes("".join(lines).encode())


if __name__ == "__main__":
    main()
