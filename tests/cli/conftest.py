import pytest
from click.testing import CliRunner

from themegraph_cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in this process, in a scratch folder, with no stack of the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("THEMEGRAPH_HOME", str(tmp_path / "home"))

    def invoke(*arguments, input=None, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def ask(run, stack, monkeypatch):
    """The same, connected to the tests' stack."""
    monkeypatch.setenv("THEMEGRAPH_HOME", str(stack.home))
    return run
