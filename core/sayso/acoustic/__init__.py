"""A take, heard once: phoneme scores, speech, quality, vowels and alignment."""
