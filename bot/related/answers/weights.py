"""Written by `python -m training_data.earlier_answers.fit`."""

HELPS = {
    "base": -0.55,
    "age": -0.87,
    "answer_chance": 0.35,
    "closeness": 0.26,
    "confirmed": 0.49,
    "has_code": 0.21,
    "late_reply": -1.37,
    "speaks_of_error": 0.4,
    "speaks_of_report": 1.05,
}
