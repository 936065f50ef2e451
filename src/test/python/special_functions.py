"""Prints special-functions.csv, the reference values of SpecialFunctionsTest. Needs mpmath; the build never runs it."""

from itertools import product

from mpmath import mp, mpf, besseli, betainc, cos, exp, gammainc, inf, log, log1p, loggamma, ncdf, npdf, pi, psi, quad

mp.dps = 50


def table(name, function, points):
    for point in points:
        point = [float(x) for x in (point if isinstance(point, tuple) else [point])]
        value = repr(float(function(*map(mpf, point))))
        print(name, " ".join(map(repr, point)), value, sep=",")


def log_beta(a, b):
    return loggamma(a) + loggamma(b) - loggamma(a + b)


def log_choose(n, k):
    return loggamma(n + 1) - loggamma(k + 1) - loggamma(n - k + 1)


def log_integral(log_f, start, end, step):
    """Integrates away from start, over panels that grow from the given step."""
    peak, knots = log_f(start), [start]
    while abs(step) < abs(end - start) and log_f(knots[-1]) > peak - 90:
        knots.append(start + step)
        step *= 3
    if log_f(knots[-1]) > peak - 90:
        knots.append(end)
    return peak + log(abs(quad(lambda t: exp(log_f(t) - peak), knots, method="gauss-legendre", maxdegree=4)))


def log_gamma_tail(a, x, lower):
    if a < 1000:
        with mp.workdps(400):
            return log(gammainc(a, 0, x, regularized=True) if lower else gammainc(a, x, inf, regularized=True))
    side = -1 if x < a else 1
    near = log_integral(lambda t: a * t - exp(t), log(x), side * inf, side / (abs(x - a) + a**0.5)) - loggamma(a)
    return near if lower == (x < a) else log1p(-exp(near))


def log_beta_tail(a, b, logit):
    if max(a, b) < 1000 and abs(logit) < 1000:
        with mp.workdps(500):
            return log(betainc(a, b, 0, 1 / (1 + exp(-logit)), regularized=True))
    if logit > log(a / b):
        return log1p(-exp(log_beta_tail(b, a, -logit)))
    step = -1 / (1 + abs(a - (a + b) / (1 + exp(-logit))) + min(a, b) ** 0.5)
    return log_integral(lambda t: a * t - (a + b) * log1p(exp(t)), logit, -inf, step) - log_beta(a, b)


def log_skew_normal(z, shape):
    if z > 0:
        return log1p(-exp(log_skew_normal(-z, -shape)))
    return log_integral(lambda t: log(2 * npdf(t) * ncdf(shape * t)), z, -inf, -1 / (1 + shape**2) / (1 - z))


def log_von_mises(x, kappa):
    if x > 0:
        return log1p(-exp(log_von_mises(-x, kappa)))
    return log_integral(lambda t: kappa * cos(t), x, -pi, -1 / (1 + kappa)) - log(2 * pi * besseli(0, kappa))


def log_beta_binomial(x, n, a, b):
    return log(sum(exp(log_choose(n, k) + log_beta(a + k, b + n - k) - log_beta(a, b)) for k in range(int(x) + 1)))


def normal_quantile_of_log(log_p):
    return mp.findroot(lambda x: log(ncdf(x)) / log_p - 1, -((-2 * log_p) ** 0.5) if log_p < -1 else 1)


SIZES = [1e-100, 1e-5, 0.5, 1.0001, 3.7, 9.99, 10, 171.5, 1e15]
PAIRS = [(1e-9, 1e-9), (1, 1e-10), (1, 2e-7), (0.3, 4), (9, 0.7), (12, 15), (1e10, 23), (1e15, 0.5), (3e10, 1e10)]
MEANS = [(3, 2), (1e-300, 1e300), (1e300, 1e-300), (1e15, 1e15 + 3e7), (1e12 + 1, 1e12)]
GAMMA = list(product([1e-10, 0.05, 0.5, 30], [1e-100, 0.9, 1.6, 31, 2000]))
GAMMA += [(a, a + z * a**0.5) for a, z in product([1e4, 9e6, 2e7, 1e14], [-45, -4, 0, 5e-5, 0.01, 6])]
BETA = list(product([1e-8, 0.5, 40], [0.01, 7], [1e-40, 0.3, 1 - 1e-12]))
BETA += [(3000, 7000, 0.3), (3000, 7000, 0.9), (0.5, 1e12, 1e-12), (5, 1e15, 4e-15), (1e9, 20, 1 - 3e-8)]
BETA += [(a, 3 * a, 0.25 + z / (21 * a) ** 0.5) for a, z in product([9e6, 2e7, 2**40], [-45, -2, 0, 0.5])]

table("Logs.log1p", log1p, [-0.999, -1e-20, 3e-9, 1e300])
table("Logs.log1pMinusX", lambda x: log1p(x) - x, [-0.9, -0.099, 1e-10, 0.101, 50])
table("Logs.softplus", lambda x: log1p(exp(x)), [-700, -30, 0, 30, 800])
table("Logs.invLogit", lambda x: 1 / (1 + exp(-x)), [-700, -1, 40])
table("Logs.log1mExp", lambda x: log1p(-exp(x)), [-700, -30, -0.7, -0.6, -1e-20])
table("Logs.logAddExp", lambda a, b: log(exp(a) + exp(b)), [(-1000, -1001), (900, 899), (0, -40)])
table("Gammas.logGamma", loggamma, SIZES)
table("Gammas.digamma", lambda x: psi(0, x), SIZES)
table("Gammas.logRising", lambda x, k: loggamma(x + k) - loggamma(x), PAIRS)
table("Gammas.digammaRise", lambda x, k: psi(0, x + k) - psi(0, x), PAIRS[3:])
table("Gammas.logBeta", log_beta, PAIRS)
table("Gammas.logChoose", log_choose, [(10, 3), (1e15, 2), (2e9, 1e9), (1e12, 1e12 - 5)])
table("Normals.cdf", ncdf, [-37, -5, 0.3, 8])
table("Normals.logCdf", lambda x: log1p(-ncdf(-x)) if x > 0 else log(ncdf(x)), [-1e6, -40, -1, 0, 2, 30])
table("Normals.millsRatio", lambda x: ncdf(-x) / npdf(x), [-20, 0, 3, 1e5])
table("Normals.quantile", lambda p: normal_quantile_of_log(log(p)), [1e-300, 1e-10, 0.31, 0.975])
table("Normals.quantileOfLog", normal_quantile_of_log, [-1e12, -1e4, -701, -3, -0.01])
table("Bessels.logI0", lambda x: log(besseli(0, x)), [1e-6, 2, 19.9, 20, 5000])
table("Bessels.logScaledI0", lambda x: log(besseli(0, x)) - x, [2, 20, 1e12])
table("Bessels.i1OverI0", lambda x: besseli(1, x) / besseli(0, x), [-30, 1e-6, 2, 19.9, 20, 5000])
table("Bessels.scaledSlope", lambda x: besseli(1, x) / besseli(0, x) - 1, [2, 20, 1e14])
table("SaddlePoint.logPoisson", lambda k, r: k * log(r) - r - loggamma(k + 1), [(3, 2), (400, 1e-9), (1e12 + 2e6, 1e12)])
table("SaddlePoint.logPoissonPeak", lambda k: k * log(k) - k - loggamma(k + 1), SIZES)
table("SaddlePoint.peakSlope", lambda k: log(k) - psi(0, k + 1), SIZES)
table("SaddlePoint.logRatio", lambda k, m: log(k / m), MEANS)
table("SaddlePoint.deviance", lambda k, m: k * log(k / m) + m - k, MEANS)
table(
    "SaddlePoint.logBinomial",
    lambda k, n, p: log_choose(n, k) + k * log(p) + (n - k) * log1p(-p),
    [(0, 5, 0.1), (5, 5, 0.1), (3, 1e12, 1e-12), (30, 50, 0.9), (1e9 + 3e4, 2e9, 0.5)],
)
table("IncompleteGamma.logLower", lambda a, x: log_gamma_tail(a, x, True), GAMMA)
table("IncompleteGamma.logUpper", lambda a, x: log_gamma_tail(a, x, False), GAMMA)
table("IncompleteBeta.logLower", lambda a, b, x: log_beta_tail(a, b, log(x / (1 - x))), BETA)
table("IncompleteBeta.logLowerOfLogit", log_beta_tail, [(1.5, 0.5, -900), (2, 1e-3, 800), (5e14, 0.5, 31)])
table("TailIntegrals.skewNormalLogCdf", log_skew_normal, product([-15, -0.5, 0, 1e-4, 2], [-20, -0.5, 0, 4, 1e4]))
table("TailIntegrals.vonMisesLogCdf", log_von_mises, product([-3.1, -0.4, -1e-3, 0.02], [0, 2, 19, 25, 5000, 1e9]))
table("BetaBinomials.logCdf", log_beta_binomial, [(5, 20, 2, 3), (12, 100, 1e10, 3e10), (900, 2000, 800, 0.5)])


def slope(f, at):
    return (f(at + mpf("1e-15")) - f(at - mpf("1e-15"))) / mpf("2e-15")


SLOPED_GAMMA = [(1e-3, 0.5), (2.5, 3.5), (30, 4), (3, 900), (1e4, 1.01e4)]
SLOPED_BETA = [(0.01, 2, -3), (2, 5, -0.5), (1.5, 0.5, -900), (3000, 7000, -0.86)]
table("ShapeSlopes.logLowerGamma", lambda a, x: slope(lambda t: log_gamma_tail(t, x, True), a), SLOPED_GAMMA)
table("ShapeSlopes.logUpperGamma", lambda a, x: slope(lambda t: log_gamma_tail(t, x, False), a), SLOPED_GAMMA)
table("ShapeSlopes.logLowerBetaByA", lambda a, b, x: slope(lambda t: log_beta_tail(t, b, x), a), SLOPED_BETA)
table("ShapeSlopes.logLowerBetaByB", lambda a, b, x: slope(lambda t: log_beta_tail(a, t, x), b), SLOPED_BETA)
