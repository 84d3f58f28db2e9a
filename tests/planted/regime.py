FAULTS = {
    "regime/update": ("regime.forward", "after[t] @ P", "before[t] @ P"),
    "regime/probabilities": ("regime.forward", "density / evidence[t]", "density"),
}
