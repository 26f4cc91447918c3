"""The real API, while a thousand clients stall."""

import socket
from contextlib import ExitStack

import pytest

from themegraph.model.document import MAX_FILE_BYTES
from themegraph_service.server.connections import allow_many_files

UPLOAD = "POST /v1/collections/stalled/documents HTTP/1.1\r\nHost: a\r\n{}\r\n\r\n"
STALLS = {
    "half a header": "GET /healthz HTTP/1.1\r\nHost: a\r\nX-Half: ",
    "a small upload": UPLOAD.format("Content-Length: 1000") + "{",
    "an upload with a key": UPLOAD.format("Content-Length: 9000000\r\nAuthorization: KEY") + "{",
    "chunks with a key": UPLOAD.format("Transfer-Encoding: chunked\r\nAuthorization: KEY")
    + "9\r\n",
}


@pytest.mark.parametrize("stall", STALLS)
def test_ordinary_requests_are_answered_while_they_all_still_wait(stack, http, collection, stall):
    allow_many_files()
    sent = STALLS[stall].replace("KEY", http.headers["Authorization"]).encode()
    with ExitStack() as opened:
        address = ("127.0.0.1", stack.settings().port)
        clients = [opened.enter_context(socket.create_connection(address)) for _ in range(1000)]
        for client in clients:
            client.sendall(sent)
        assert http.get("/healthz").is_success
        assert http.get("/v1/collections").is_success
        document = {"text": "Beavers build dams. " * 5000}
        job = http.post(f"/v1/collections/{collection}/documents", json=document)
        assert job.status_code == 202
        for client in clients:  # So the answers did not come by outlasting them.
            with pytest.raises(BlockingIOError):
                client.recv(1, socket.MSG_DONTWAIT)
    http.delete(f"/v1/collections/{collection}")


def test_the_largest_file_reaches_its_reader(client, http, collection):
    file = {"file": ("large.pdf", bytes(MAX_FILE_BYTES))}
    accepted = http.post(f"/v1/collections/{collection}/documents", files=file, timeout=200)
    assert "PDF" in client.wait(accepted.raise_for_status().json()["id"]).error.message
    client.delete_collection(collection)
