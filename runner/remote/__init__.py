"""Running other people's code in other processes, over the line protocol."""
