# arima's default start, "Gardner1980", can give a negative variance at a high order. The help page of
# makeARIMA warns of "deficiencies when close to non-stationarity", and offers "Rossignol2011". The
# largest root here is 0.99. An AR part of order 41 with roots below 0.9 can still be off by 1%.

phi <- c(
  2.070625, -1.28265, 0.2232379375, -0.0321314, 0.0271337825, -0.0139604075, -0.0044740225,
  0.03123988, -0.0037621375, -0.05945881, 0.0827299475, -0.027363445, -0.0436698375, 0.0249387325,
  0.0190837675, -0.0158657725, 0.0028152775, -0.0001382625, -3.6225e-06, -3.6225e-06, -3.6225e-06,
  -0.0218786225, 0.0704963775, -0.095976435, 0.0635769525, -0.01000048, -0.0076850925, 0.001912215,
  -0.00010098
)
got <- makeARIMA(phi, 0.1, numeric())$Pn[1, 1]
right <- sum(c(1, ARMAtoMA(phi, 0.1, 50000))^2)
cat("it gives a variance of", got, "; right is", right, "\n")
stopifnot(abs(got / right - 1) > 0.01)
