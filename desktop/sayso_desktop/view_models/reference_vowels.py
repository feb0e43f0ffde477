"""Mean formants of American English vowels, to set beside one's own.

From Table V of Hillenbrand, Getty, Clark and Wheeler (1995), "Acoustic characteristics of American English
vowels", JASA 97(5): 45 men, 48 women and 46 children aged 10 to 12, saying "heed", "hid" and so on.
"""

CREDIT = "American English means from Hillenbrand, Getty, Clark and Wheeler (1995)"
OUTLINE = ("i", "æ", "ɑ", "ɔ", "oʊ", "u", "i")

_MEANS_HZ = {  # F1 and F2 of men, women and children
    "i": ((342, 2322), (437, 2761), (452, 3081)),
    "ɪ": ((427, 2034), (483, 2365), (511, 2552)),
    "eɪ": ((476, 2089), (536, 2530), (564, 2656)),
    "ɛ": ((580, 1799), (731, 2058), (749, 2267)),
    "æ": ((588, 1952), (669, 2349), (717, 2501)),
    "ɑ": ((768, 1333), (936, 1551), (1002, 1688)),
    "ɔ": ((652, 997), (781, 1136), (803, 1210)),
    "oʊ": ((497, 910), (555, 1035), (597, 1137)),
    "ʊ": ((469, 1122), (519, 1225), (568, 1490)),
    "u": ((378, 997), (459, 1105), (494, 1345)),
    "ʌ": ((623, 1200), (753, 1426), (749, 1546)),
    "ɝ": ((474, 1379), (523, 1588), (586, 1719)),
}
REFERENCES_HZ = {
    group: {name: means[place] for name, means in _MEANS_HZ.items()}
    for place, group in enumerate(("Men", "Women", "Children"))
}
