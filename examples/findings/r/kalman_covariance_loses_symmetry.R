# KalmanLike and KalmanSmooth never make the covariance symmetric again. With two explosive roots its
# rounding error grows at every date, though the filter itself is stable. The help page takes any
# transition matrix.

model <- list(
  T = rbind(c(-1.5, 1.5), c(0, 1.5)), Z = c(1, 1), h = 1, V = diag(2),
  a = c(0, 0), P = diag(2), Pn = diag(2)
)
got <- attr(KalmanLike(rep(1, 100), model, update = TRUE), "mod")$P[1, 1]
cat("it gives a variance of", got, "; right is 1.179\n")
stopifnot(!isTRUE(abs(got - 1.179) < 0.1))
