import json
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import themegraph
from tests.stacks import Stack
from tests.texts import EXAMPLES, PARAGRAPHS, PEAT, notes


def write_lines(name, records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


def test_json_is_the_librarys_analysis_with_the_same_options(run):
    flags = [
        "--top",
        3,
        "--summary-words",
        30,
        "--stop-words",
        "peat, bog",
        "--stop-words",
        "water",
    ]
    found = json.loads(run("analyze", EXAMPLES / "peat.txt", "--format", "json", *flags).stdout)
    options = {"top": 3, "summary_words": 30, "stop_words": ["peat", "bog", "water"]}
    assert found == themegraph.analyze_file(EXAMPLES / "peat.txt", **options).model_dump(
        mode="json"
    )


def test_standard_input_gives_readable_text(run):
    output = run("analyze", "-", input=PEAT).stdout
    assert all(section in output for section in ("Summary", "Keyphrases", "Segments"))


def test_lines_come_out_in_input_order_on_several_processes(tmp_path):
    records = notes(120)
    write_lines(tmp_path / "in.jsonl", records)
    done = Stack(tmp_path).cli(
        "analyze", tmp_path / "in.jsonl", "--format", "jsonl", "--processes", 2
    )
    assert [json.loads(line)["text"] for line in done.stdout.splitlines()] == [
        r["text"] for r in records
    ]


def test_one_bad_file_is_named_and_the_rest_go_on(run):
    Path("in").mkdir()
    Path("in/bad.pdf").write_bytes(b"%PDF-1.4 and no more")
    Path("in/good.txt").write_text(PEAT)
    result = run("analyze", "in", "--format", "json", "--processes", 1, status=1)
    assert [analysis["id"] for analysis in json.loads(result.stdout)] == ["in/good.txt"]
    assert result.stderr.count("\n") == 1
    assert "in/bad.pdf" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "text", "status", "cause"),
    [
        (["-"], "", 1, "empty"),
        (["-"], '{"text": "Moss."', 1, "JSON"),
        (["absent.txt"], "", 1, "no file"),
        (["-", "--top", "0"], "Moss.", 1, "top"),
        (["-", "--top", "many"], "Moss.", 2, "--top"),
        (["-", "--tops", "3"], "Moss.", 2, "--tops"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(run, arguments, text, status, cause):
    result = run("analyze", *arguments, input=text, status=status)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert cause in result.stderr


def test_a_documents_text_cannot_act_on_a_terminal_or_in_markdown(run):
    title = "\x1b]0;owned\x07 <script>x</script> [link](http://x) \x9b"
    write_lines("in.jsonl", [{"id": "a", "title": title, "text": "Moss \x1b[2J holds *water*."}])
    for form in ("text", "json", "jsonl", "markdown"):
        output = run("analyze", "in.jsonl", "--format", form).stdout
        assert not {"\x1b", "\x07", "\x9b"} & set(output)
    assert not any(tag in MarkdownIt().render(output) for tag in ("<script", "<a ", "<em"))


def test_help_imports_nothing_heavy():
    probe = (
        "import sys, themegraph_cli.main; print(*{'numpy', 'pydantic', 'rich'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", probe]).strip() == b""


def test_evaluate_scores_each_job_beside_baselines(run):
    first, second = " ".join(PARAGRAPHS[:2]), " ".join(PARAGRAPHS[6:8])
    parts = [*PARAGRAPHS[:2], *PARAGRAPHS[6:8]]
    text = "\n\n".join(parts)
    gold = {"text": text, "starts": [text.index(part) for part in parts], "labels": [0, 0, 1, 1]}
    gold |= {
        "keyphrases": ["beaver", "peat"],
        "references": [first[:200] + second[:200]],
        "words": 60,
    }
    write_lines("gold.jsonl", [gold])
    results = json.loads(run("evaluate", "gold.jsonl", "--count-given", "--format", "json").stdout)
    assert list(results) == ["segments", "keyphrases", "summaries"]
    assert all(len(methods) > 1 for methods in results.values())
    assert results["segments"]["themegraph"]["Pk"] == 0
    assert "lead" in run("evaluate", "gold.jsonl").stdout

    write_lines("gold.jsonl", [gold, {"text": "Moss."}])
    assert "gold.jsonl:2" in run("evaluate", "gold.jsonl", status=1).stderr
