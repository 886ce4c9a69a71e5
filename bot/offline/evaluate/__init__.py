"""`evaluate`: the bot against a labelled data set."""
