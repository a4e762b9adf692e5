"""How sure a counted rate is."""

from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson(successes: float, n: float) -> tuple[float, float]:
    """The 95% Wilson interval of `successes / n`."""
    share = successes / n
    centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
    reach = Z * (share * (1 - share) / n + Z**2 / (4 * n**2)) ** 0.5 / (1 + Z**2 / n)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def count_interval(mean: float, variance: float, n: int) -> tuple[float, float]:
    """The 95% score interval of a mean count. However alike a few games are, counts vary as Poisson's do."""
    spread = Z**2 * max(1, variance / mean if mean else 1) / n
    reach = (spread * mean + spread**2 / 4) ** 0.5
    return max(0.0, mean + spread / 2 - reach), mean + spread / 2 + reach
