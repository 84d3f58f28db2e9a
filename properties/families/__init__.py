"""Valid models, built on purpose from a stream of small choices."""
