FAULTS = {
    "var/lyapunov": ("var.lyapunov", "power @ S @ power.T", "power.T @ S @ power"),
}
