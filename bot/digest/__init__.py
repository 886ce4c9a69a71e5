"""What broke this week: groups of reports, alerts, what needs a person, and how the bot did."""
