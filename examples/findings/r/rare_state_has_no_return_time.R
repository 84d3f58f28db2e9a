# meanRecurrenceTime leaves out a state whose stationary probability is below about 1e-7. Its help
# page promises that for an irreducible chain "all states are present in the output".

suppressPackageStartupMessages(library(markovchain))

P <- rbind(c(1 - 1e-9, 1e-9), c(0.5, 0.5))
got <- meanRecurrenceTime(new("markovchain", transitionMatrix = P))
cat("it gives", got, "; right is 1 500000001\n")
stopifnot(length(got) == 1)
