"""Written by `python -m training_data.earlier_answers.fit`."""

HELPS = {
    "base": -1.02,
    "age": -0.53,
    "answer_chance": 0.46,
    "closeness": 0.29,
    "confirmed": 0.51,
    "has_code": 0.33,
    "late_reply": -1.44,
    "speaks_of_error": 0.58,
    "speaks_of_report": 0.64,
}
