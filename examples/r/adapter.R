# R's markovchain package, and ARMAacf and ARMAtoMA from base R:
#
#   stochcheck check --command "Rscript examples/r/adapter.R"
#
# The functions only convert conventions. The rest is from `stochcheck init --language r`.

sink(stderr())
suppressPackageStartupMessages(library(markovchain))

# Each state is named by its number in stochcheck, which counts from 0.
as_chain <- function(P) {
  new("markovchain", states = as.character(seq_len(nrow(P)) - 1), transitionMatrix = P)
}

# R's moving average begins with 1, where stochcheck's begins with any beta[1].
as_ma <- function(beta) beta[-1] / beta[1]

operations <- list(
  "chain.stationary_distribution" = function(P) steadyStates(as_chain(P)),
  "chain.stationary_distributions" = function(P) steadyStates(as_chain(P)),
  "chain.recurrent_classes" = function(P) lapply(recurrentClasses(as_chain(P)), as.numeric),
  "chain.is_irreducible" = function(P) is.irreducible(as_chain(P)),
  "chain.period" = function(P) {
    chain <- as_chain(P)
    if (is.irreducible(chain)) period(chain) else decline()
  },
  "chain.conditional_expectation" = function(P, f, j) (as_chain(P)^j) * f,
  "chain.simulate" = function(P, start, steps, seed) {
    set.seed(seed)
    as.numeric(markovchainSequence(steps, as_chain(P), as.character(start), include.t0 = TRUE))
  },
  "arma.autocorrelation" = function(phi, beta, lags) {
    if (!length(phi) && length(beta) == 1) decline() # ARMAacf refuses an empty model
    ARMAacf(phi, as_ma(beta), lag.max = lags)
  },
  "arma.impulse_response" = function(phi, beta, horizon) {
    beta[1] * c(1, if (horizon > 0) ARMAtoMA(phi, as_ma(beta), horizon))
  }
)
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
