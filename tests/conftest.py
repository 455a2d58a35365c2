"""`pytest -m proofs` needs only the package and pytest, so it loads neither Hypothesis nor the tests."""

pytest_plugins = ["pytester"]


def only_proofs(config):
    return config.getoption("markexpr").strip() == "proofs"


def pytest_configure(config):
    if not only_proofs(config):
        from hypothesis import HealthCheck, settings

        slow = [HealthCheck.too_slow]
        settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=slow)
        settings.load_profile("seeded")


def pytest_ignore_collect(config):
    return only_proofs(config) or None
