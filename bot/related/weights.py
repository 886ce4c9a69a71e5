"""Written by `python -m training_data.pairs.fit`."""

SAME_ERROR = {
    "base": -1.34,
    "crash": -1.06,
    "different frames": -2.31,
    "each has a name of its own": -1.85,
    "error names its subject": 1.87,
    "error's rarity": 0.15,
    "log of cosine": 0.68,
    "same setting": 0.85,
    "worst error found": 2.54,
    "worst title found": 0.85,
}
SIMILAR_DESCRIPTION = {
    "base": -3.43,
    "both have a heading": -2.16,
    "cosine": 3.02,
    "different errors": -1.15,
    "different frames": -1.33,
    "lead": 3.39,
    "log of days apart": 0.01,
    "log of title words found": 0.7,
    "one has a name of its own": -0.74,
    "worst error found": 1.04,
}
