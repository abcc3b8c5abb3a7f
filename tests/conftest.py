import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_and_loud(monkeypatch):
    """Speak English, and fail on a fault in a widget's callback, which ipywidgets only logs."""
    import ipywidgets.widgets.widget

    import murmel
    from murmel.widgets.panel import Panel

    def call_all(dispatcher, *arguments, **options):
        for callback in dispatcher.callbacks:
            callback(*arguments, **options)

    monkeypatch.setattr(ipywidgets.widgets.widget.CallbackDispatcher, "__call__", call_all)
    monkeypatch.setattr(Panel, "_raise_faults", True)
    yield
    murmel.set_language(None)
