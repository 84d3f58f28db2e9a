# is.regular is documented as true if some power of P is positive, and misses one whose entries
# underflow. This ring has cycles of 39 and 40 moves.

suppressPackageStartupMessages(library(markovchain))

P <- diag(40)[c(2:40, 1), ]
P[40, 1:2] <- c(1e-9, 1 - 1e-9)
got <- is.regular(new("markovchain", transitionMatrix = P))
cat("it gives", got, "; right is TRUE\n")
stopifnot(!got)
