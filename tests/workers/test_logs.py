"""No way of failing puts a document's text in a log."""

import json
import subprocess
import sys

import pytest

TEXT = "Patient 4711 was diagnosed"
FAILURES = """
import logging, sys, threading, warnings
from celery import Celery
from themegraph.errors import InputError
from themegraph.model.document import Document
from themegraph_workers.logs import start_logging

start_logging()
logger, text = logging.getLogger("themegraph_workers.test"), sys.stdin.read()

def logged(work):
    try:
        work()
    except Exception as error:
        logger.exception("Interrupted: %s", error, extra={"job": "j1"})

def wrapped():
    try:
        {}[text]
    except KeyError as error:
        error.add_note(text)
        raise InputError("bad_text", text) from error

def task():
    int(text)

logged(lambda: Document.model_validate({"text": [text]}))
logged(wrapped)
logged(lambda: open(text))
Celery().task(task).apply()
warnings.warn(text)
threading.Thread(target=lambda: float(text)).start()
"""


@pytest.fixture(scope="module")
def log():
    command = [sys.executable, "-c", FAILURES]
    return subprocess.run(command, input=TEXT, capture_output=True, text=True, check=True).stderr


def test_no_line_holds_the_text(log):
    assert len(log.splitlines()) == 6
    assert "4711" not in log


def test_each_line_still_tells_what_failed_and_where(log):
    invalid, wrapped, missing, task, warning, thread = map(json.loads, log.splitlines())
    assert (invalid["message"], invalid["job"]) == ("Interrupted: ValidationError", "j1")
    assert "in wrapped\nKeyError\n" in wrapped["traceback"]
    assert wrapped["traceback"].endswith("InputError: bad_text")
    assert missing["message"].endswith("No such file or directory")
    assert "in task" in task["traceback"] and "ValueError" in task["traceback"]
    assert warning["message"].startswith("UserWarning at")
    assert thread["traceback"].endswith("ValueError")
