"""Random problems that are built from a certificate, or around a counterexample."""

from flint import fmpq, fmpq_mpoly_ctx

from symlearn.search.cone import Constraint


def _plain(polynomial):
    return {tuple(map(int, vector)): value for vector, value in polynomial.to_dict().items()}


class Generator:
    """Polynomials with a chosen value at one hidden point."""

    def __init__(self, random, count):
        self.random = random
        self.ring = fmpq_mpoly_ctx.get(("x", count))
        self.point = [fmpq(random.randint(-4, 6), random.choice([1, 1, 2, 3])) for _ in range(count)]

    def polynomial(self, degree, value):
        result = self.ring.constant(0)
        for _ in range(self.random.randint(1, 3)):
            term = self.ring.constant(self.random.choice([-3, -2, -1, -1, 1, 1, 2, 5]))
            for _ in range(self.random.randint(1, degree)):
                term *= self.random.choice(self.ring.gens())
            result += term
        return result - result(*self.point) + value

    def facts(self, count):
        """(polynomial, sign) pairs that hold at the point."""
        facts = [
            (variable if value > 0 else -variable, ">" if value else ">=")
            for variable, value in zip(self.ring.gens(), self.point, strict=True)
            if self.random.random() < 0.5
        ]
        for sign in self.random.choices([">", ">=", "=="], [3, 5, 1], k=count):
            value = {">": 1, ">=": self.random.randint(0, 1), "==": 0}[sign]
            facts.append((self.polynomial(self.random.randint(1, 2), value), sign))
        return facts


def planted(random, variables, count):
    """A sum of squares times facts, of degree at most 4, which is zero at the point half of the time."""
    generator = Generator(random, variables)
    facts = generator.facts(count)
    goal = generator.ring.constant(random.choice([0, fmpq(1, 10)]))
    strict = goal != 0
    for _ in range(random.randint(1, 3)):
        goal += generator.polynomial(2, 0) ** 2
    for fact, _ in random.sample(facts, min(len(facts), 2)):
        goal += fact * generator.polynomial(1, 0) ** 2
    return _plain(goal), [Constraint(_plain(fact), sign) for fact, sign in facts], strict


def refutable(random, variables, count):
    """The constraints hold at the point, and the goal, which is often a contradiction, does not."""
    generator = Generator(random, variables)
    constraints = [Constraint(_plain(fact), sign) for fact, sign in generator.facts(count)]
    goal = random.choice([0, 1, 1]) * (generator.polynomial(2, 0) ** random.randint(1, 2) - fmpq(1, 100))
    return _plain(goal), constraints, goal == 0 or random.random() < 0.3


def irregular(random):
    """Empty and constant polynomials, repeated constraints, huge exponents and coefficients."""
    count = random.randint(1, 4)
    exponents = random.choice([[0, 0, 1], [0, 0, 1, 2], [0, 0, 0, 1, 2, 3, 7], [0, 0, 0, 1, 150]])
    sizes = [fmpq(10) ** power for power in random.choice([[0], [0], [0, 0, 9, -9], [0, 50, -50], [0, 400, -400]])]

    def polynomial():
        vectors = [tuple(random.choices(exponents, k=count)) for _ in range(random.randint(0, 4))]
        return {vector: random.choice([-2, -1, 1, 3]) * random.choice(sizes) for vector in vectors}

    constraints = [Constraint(polynomial(), random.choice([">", ">=", "=="])) for _ in range(random.randint(0, 5))]
    return polynomial(), constraints + constraints[: random.randint(0, 1)], random.random() < 0.5
