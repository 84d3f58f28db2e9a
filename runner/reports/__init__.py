"""Reports. Every format is a view of one JSON document."""
