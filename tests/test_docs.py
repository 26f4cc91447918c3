"""The docs' examples run, and the docs name everything that there is."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.texts import EXAMPLES, SURVEY
from themegraph import Client, Options
from themegraph.runtime.settings import Settings
from themegraph_cli.main import main

ROOT = EXAMPLES.parent
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def pages_with(language):
    return sorted(page for page in PAGES if blocks(page, language))


@pytest.fixture
def checkout(stack, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    (tmp_path / "docs").mkdir()
    shutil.copy(SURVEY, tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("THEMEGRAPH_HOME", str(stack.home))


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_run(checkout, page):
    exec("\n".join(blocks(page, "python")), {})


@pytest.mark.parametrize("page", ["cli.md", "api.md", "walk-documents.md"])
def test_shell_examples_run(checkout, stack, library, page):
    status = stack.status()
    env = {"URL": status["api_url"], "KEY": status["api_key"], "no_proxy": "127.0.0.1"}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = "\n".join(blocks(page, "sh")).replace("-c demo", f"-c {library}")
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        env=stack.env | env,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr + done.stdout[-500:]
    assert "leaky dam" in done.stdout.lower()


@pytest.mark.parametrize(
    "query", [query for page in pages_with("cypher") for query in blocks(page, "cypher")]
)
def test_cypher_examples_find_something(client, cypher, library, query):
    note = "The beaver dam leaks."
    client.wait(client.submit("survey", note, date="2024-05", metadata={"site": "north"}))
    assert cypher(query.replace("'demo'", f"'{library}'"))


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("settings.md", [name.upper() for name in Settings.model_fields]),
        ("python.md", list(Options.model_fields)),
        ("python.md", [name for name in dir(Client) if name[0] != "_" and name != "close"]),
    ],
)
def test_every_setting_option_and_method_is_documented(page, names):
    assert [name for name in names if f"`{name}`" not in PAGES[page]] == []


def test_every_command_is_documented_and_every_documented_one_exists():
    shown = {name for name, command in main.commands.items() if not command.hidden}
    assert [
        name for name in shown if not re.search(rf"(themegraph |`){name}\b", PAGES["cli.md"])
    ] == []
    used = re.findall(
        r"(?:^|`|/)themegraph ([a-z]+)", "\n".join(re.findall(r"`[^`]+`", str(PAGES)))
    )
    assert set(used) <= main.commands.keys()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        assert (folder / (target or page)).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[Path(target or page).name], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
