# R's markovchain package, and the time series functions of base R:
#
#   stochcheck check --command "Rscript examples/r/adapter.R"
#
# The functions only convert conventions. The rest is from `stochcheck init --language r`.

sink(stderr())
suppressPackageStartupMessages(library(markovchain))

# ---- markovchain ----

# Each state is named by its number in stochcheck, which counts from 0.
as_chain <- function(P) {
  new("markovchain", states = as.character(seq_len(nrow(P)) - 1), transitionMatrix = P)
}

# For the functions that are documented for irreducible chains only.
as_irreducible <- function(P) {
  chain <- as_chain(P)
  if (is.irreducible(chain)) chain else decline()
}

chains <- list(
  "chain.stationary_distribution" = function(P) steadyStates(as_chain(P)),
  "chain.stationary_distributions" = function(P) steadyStates(as_chain(P)),
  "chain.recurrent_classes" = function(P) lapply(recurrentClasses(as_chain(P)), as.numeric),
  "chain.communication_classes" = function(P) lapply(communicatingClasses(as_chain(P)), as.numeric),
  "chain.is_irreducible" = function(P) is.irreducible(as_chain(P)),
  "chain.is_regular" = function(P) is.regular(as_chain(P)),
  "chain.period" = function(P) period(as_irreducible(P)),
  "chain.conditional_expectation" = function(P, f, j) (as_chain(P)^j) * f,
  "chain.hitting_probability" = function(P, targets) {
    if (length(targets) > 1) decline()
    # At the target itself, it gives the probability of a return.
    replace(hittingProbabilities(as_chain(P))[, targets + 1], targets + 1, 1)
  },
  "chain.hitting_time" = function(P, targets) {
    chain <- as_irreducible(P)
    times <- meanFirstPassageTime(chain, as.character(targets))
    replace(numeric(nrow(P)), as.numeric(names(times)) + 1, times)
  },
  "chain.committor" = function(P, sources, targets) committorAB(as_chain(P), targets + 1, sources + 1),
  "chain.mean_first_passage" = function(P) {
    meanFirstPassageTime(as_chain(P)) + diag(meanRecurrenceTime(as_chain(P)), nrow(P))
  },
  "chain.simulate" = function(P, start, steps, seed) {
    set.seed(seed)
    as.numeric(markovchainSequence(steps, as_chain(P), as.character(start), include.t0 = TRUE))
  },
  "estimate.transition" = function(path, k) {
    states <- as.character(seq_len(k) - 1)
    markovchainFit(as.character(path))$estimate@transitionMatrix[states, states]
  }
)

# ---- ARMA models ----

# R's moving average begins with 1, where stochcheck's begins with any beta[1].
as_ma <- function(beta) beta[-1] / beta[1]

correlations <- function(phi, beta, lags, pacf = FALSE) {
  if (!length(phi) && length(beta) == 1) decline() # ARMAacf refuses an empty model
  ARMAacf(phi, as_ma(beta), lags, pacf)
}

fixed_arima <- function(phi, beta, x) {
  order <- c(length(phi), 0, length(beta) - 1)
  arima(x, order, include.mean = FALSE, fixed = c(phi, as_ma(beta)), method = "ML")
}

# R's likelihoods are at the variance `fitted` that suits the n observations best.
at_variance <- function(variance, loglik, fitted, n) {
  if (fitted == 0) decline() # a perfect fit has no finite likelihood to convert
  loglik + n / 2 * (log(fitted / variance) + 1 - fitted / variance)
}

armas <- list(
  "arma.autocorrelation" = correlations,
  "arma.partial_autocorrelation" = function(phi, beta, lags) {
    c(1, if (lags > 0) correlations(phi, beta, lags, pacf = TRUE))
  },
  "arma.impulse_response" = function(phi, beta, horizon) {
    beta[1] * c(1, if (horizon > 0) ARMAtoMA(phi, as_ma(beta), horizon))
  },
  "arma.log_likelihood" = function(phi, beta, variance, x) {
    fit <- fixed_arima(phi, beta, x)
    at_variance(beta[1]^2 * variance, fit$loglik, fit$sigma2, length(x))
  },
  "arma.forecast" = function(phi, beta, variance, x, horizon) {
    ahead <- KalmanForecast(horizon, fixed_arima(phi, beta, x)$model)
    list(c(x[length(x)], ahead$pred), c(0, beta[1]^2 * variance * ahead$var))
  }
)

# ---- The Kalman filter ----

# R moves the mean once before the first observation, so an extra state hands mean0 over.
as_state_space <- function(A, Q, C, R, mean0, cov0) {
  if (nrow(C) > 1) decline() # it takes one series
  pad <- function(M, column = 0) rbind(cbind(M, column), 0)
  list(
    T = pad(A, mean0), V = pad(Q), Z = c(C, 0), h = c(R),
    a = c(0 * mean0, 1), P = pad(cov0), Pn = pad(cov0)
  )
}

filters <- list(
  "kalman.smoothed" = function(A, Q, C, R, mean0, cov0, y) {
    fit <- KalmanSmooth(c(y), as_state_space(A, Q, C, R, mean0, cov0))
    own <- seq_along(mean0)
    list(fit$smooth[, own, drop = FALSE], fit$var[, own, own, drop = FALSE])
  },
  "kalman.log_likelihood" = function(A, Q, C, R, mean0, cov0, y) {
    fit <- KalmanLike(c(y), as_state_space(A, Q, C, R, mean0, cov0))
    n <- length(y)
    at_variance(1, -n * (fit$Lik + (1 + log(2 * pi)) / 2), fit$s2, n)
  }
)

# ---- Estimators ----

estimators <- list(
  "estimate.autocovariance" = function(x, lags) c(acf(x, lags, "covariance", plot = FALSE)$acf),
  "estimate.partial_autocorrelation" = function(x, lags) {
    c(1, if (lags > 0) pacf(x, lags, plot = FALSE)$acf)
  },
  "estimate.yule_walker" = function(x, p) {
    freedom <- length(x) - p - 1 # R divides the variance by this, and not by the length
    if (freedom == 0) decline()
    fit <- ar.yw(x, aic = FALSE, order.max = p)
    list(fit$ar, fit$var.pred * freedom / length(x))
  },
  "estimate.ljung_box" = function(x, lags) Box.test(x, lags, "Ljung-Box")$statistic,
  "estimate.var" = function(y, p) {
    fit <- ar.ols(y, aic = FALSE, order.max = p) # its intercept is that of y less its mean
    carried <- apply(sweep(fit$ar, 3, fit$x.mean, "*"), 2, sum)
    list(fit$x.intercept + fit$x.mean - carried, fit$ar, fit$var.pred)
  }
)

operations <- c(chains, armas, filters, estimators)
versions <- list(R = format(getRversion()), markovchain = format(packageVersion("markovchain")))

# ---- The protocol. Nothing below needs editing. ----

decline <- function() {
  stop(errorCondition("outside its domain", class = "declined"))
}

local({
  # R stores arrays by columns and the protocol by rows, so both directions reverse the axes.
  decode <- function(fields) {
    shape <- unlist(fields$shape)
    data <- vapply(fields$data, as.numeric, 0)
    if (length(shape) < 2) data else aperm(array(data, rev(shape)))
  }

  shape_of <- function(x, rank) {
    shape <- if (is.null(dim(x))) length(x) else dim(x)
    if (length(x) == 1) rep(1, rank) else if (rank == 1 && sum(shape != 1) == 1) length(x) else shape
  }

  encode <- function(x, rank) {
    if (is.data.frame(x) || isS4(x)) x <- as.matrix(x)
    if (is.complex(x) && all(abs(Im(x)) <= 1.5e-8 * max(0, abs(Re(x))))) x <- Re(x)
    if (!is.numeric(x) && !is.logical(x)) stop("the result is ", typeof(x), ", not real numbers")
    data <- as.numeric(if (is.array(x)) aperm(x) else x)
    text <- sprintf("%.17g", data)
    text[is.na(data)] <- '"nan"'
    text[data %in% Inf] <- '"inf"'
    text[data %in% -Inf] <- '"-inf"'
    sprintf('{"shape":[%s],"data":[%s]}', joined(as.integer(shape_of(x, rank))), joined(text))
  }

  joined <- function(texts) paste(texts, collapse = ",")
  json <- function(x) jsonlite::toJSON(x, auto_unbox = TRUE)
  echo <- function(...) c(list(...), list(...elt(...length())[1, ]))

  value_of <- function(request) {
    call <- if (request$operation == "echo") echo else operations[[request$operation]]
    result <- do.call(call, lapply(request$arguments, decode))
    ranks <- unlist(request$result$ranks)
    if (!request$result$list) return(encode(result, ranks))
    if (!is.list(result)) stop("the result must be a list")
    parts <- Map(encode, result, ranks[pmin(seq_along(result), length(ranks))])
    paste0("[", joined(unlist(parts)), "]")
  }

  answer <- function(request) {
    if (!is.null(request$protocol)) {
      return(json(list(protocol = 1, operations = I(names(operations)), versions = versions)))
    }
    outcome <- tryCatch(
      paste0('"value":', value_of(request)),
      declined = function(condition) '"decline":"outside its domain"',
      error = function(condition) paste0('"error":', json(conditionMessage(condition)))
    )
    sprintf('{"id":%d,%s}', request$id, outcome)
  }

  requests <- file("stdin", open = "r")
  while (length(line <- readLines(requests, n = 1))) {
    reply <- answer(jsonlite::parse_json(line))
    while (sink.number()) sink()
    writeLines(reply)
    flush(stdout())
    sink(stderr())
  }
})
