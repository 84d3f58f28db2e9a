"""The operations on finite chains, seen or hidden."""

from stochcheck.properties.families import chain_inputs as inputs
from stochcheck.properties.families import regimes, simulator_inputs
from stochcheck.properties.families.chains import (
    MIXING,
    PATTERNS,
    RARE_START,
    REDUCIBLE,
    SIZES,
    UNDERFLOW,
    VALUES,
)
from stochcheck.properties.families.conditions import LENGTHS, TIES
from stochcheck.properties.judging import chain_rules as rules
from stochcheck.properties.judging.allowance import EXACT
from stochcheck.properties.judging.forms import Classes, Form, Laws
from stochcheck.properties.operations.operation import Deterministic, Simulator

ONE_CLASS = (*PATTERNS, *SIZES, *MIXING)
ANY_CHAIN = (*PATTERNS, REDUCIBLE, *SIZES, *MIXING)
GRAPH = (*ANY_CHAIN, UNDERFLOW)
OBSERVED = (*ANY_CHAIN, *LENGTHS, TIES, *regimes.DATA, RARE_START)
HIDDEN = (*OBSERVED, regimes.IMPOSSIBLE)
GAUSSIAN = (*OBSERVED, regimes.UNEQUAL, *VALUES)
FILTERED = "row t is the law of X[t] given the observations up to and including t"
LIKELIHOOD = "the result is the log density of the whole sample, where X[0] has law q0"

OPERATIONS = (
    Deterministic(
        "chain.stationary_distribution",
        "the result is the law π with πP = π",
        Form("(k,)"), inputs.chain, ONE_CLASS, rules.stationary_law,
        thoroughness=3,
    ),
    Deterministic(
        "chain.stationary_distributions",
        "each closed class has one row: the law π on it with πP = π",
        Laws("(classes, k), in any order"), inputs.chain, ANY_CHAIN, rules.stationary_laws,
        thoroughness=3,
    ),
    Deterministic(
        "chain.recurrent_classes",
        "the states of a closed class reach one another and nothing else, by any positive entry",
        Classes("lists of states, in any order"), inputs.chain, GRAPH, lambda: EXACT,
        thoroughness=3,
    ),
    Deterministic(
        "chain.is_irreducible",
        "a chain is irreducible if every state reaches every state, by any positive entries",
        Form("bool"), inputs.chain, GRAPH, lambda: EXACT,
        thoroughness=3,
    ),
    Deterministic(
        "chain.period",
        "the period is the least common multiple of the periods of the closed classes",
        Form("int"), inputs.chain, GRAPH, lambda: EXACT,
        thoroughness=3,
    ),
    Deterministic(
        "chain.path_log_probability",
        "the result is log q0[path[0]] plus the log of each move, and -inf if one is impossible",
        Form("float"), inputs.travelled, (*GRAPH, *LENGTHS, inputs.IMPOSSIBLE_PATH, RARE_START),
        rules.path_probability,
        thoroughness=3,
    ),
    Deterministic(
        "chain.conditional_expectation",
        "entry i is the mean of f(X[t+j]) given X[t] = i, which is P^j f",
        Form("(k,)"), inputs.chain, (*ANY_CHAIN, *LENGTHS, *VALUES), rules.conditional_expectation,
        thoroughness=3,
    ),
    Deterministic(
        "chain.time_average_limit",
        "entry i is the limit of the expected time average of f, starting from i",
        Form("(k,)"), inputs.chain, (*ANY_CHAIN, *VALUES), rules.time_average,
        thoroughness=3,
    ),
    Deterministic(
        "chain.poisson_solution",
        "the result g solves g = f - πf + Pg, with πg = 0",
        Form("(k,)"), inputs.chain, (*ONE_CLASS, *VALUES), rules.poisson,
    ),
    Deterministic(
        "chain.asymptotic_variance",
        "the result is the limit of n Var(mean of n values of f)",
        Form("float"), inputs.chain, (*ONE_CLASS, *VALUES), rules.asymptotic_variance,
    ),
    Simulator(
        "chain.simulate",
        "the path begins at start, and each move is drawn afresh from the current row of P",
        Form("(steps + 1,)"), simulator_inputs.chain,
        (*ANY_CHAIN, *simulator_inputs.RUNS, simulator_inputs.UNCOMMON), "judge_chain",
    ),
    Deterministic(
        "likelihood.chain_kl_rate",
        "the result is the stationary mean of log(P0/P) per move, where P0 is the truth",
        Form("float, possibly inf"), inputs.rivals, (*ONE_CLASS, *inputs.RIVALS), rules.kl_rate,
    ),
    Deterministic(
        "regime.predicted",
        "row t is the law of X[t] given the observations before t, so row 0 is q0",
        Form("(T + 1, k)"), inputs.hidden, HIDDEN, rules.filtered,
    ),
    Deterministic(
        "regime.filtered", FILTERED, Form("(T, k)"), inputs.hidden, HIDDEN, rules.filtered
    ),
    Deterministic(
        "regime.log_likelihood",
        LIKELIHOOD, Form("float"), inputs.hidden, HIDDEN, rules.filter_likelihood,
    ),
    Deterministic(
        "regime.gaussian_filtered",
        FILTERED, Form("(T, k)"), inputs.gaussian, GAUSSIAN, rules.gaussian_filtered,
        thoroughness=1,
    ),
    Deterministic(
        "regime.gaussian_log_likelihood",
        LIKELIHOOD, Form("float"), inputs.gaussian, GAUSSIAN, rules.gaussian_likelihood,
        thoroughness=1,
    ),
)  # fmt: skip
