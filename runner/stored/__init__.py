"""The files that users keep: known failures and saved findings."""
