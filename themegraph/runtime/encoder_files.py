"""The files of a sentence encoder, as they lie in its repository on Hugging Face."""

from collections.abc import Mapping

from themegraph.runtime.settings import DEFAULT_ENCODER

NETWORK, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
DEFAULT_DIGESTS = {
    NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}


def digests_of(name: str) -> Mapping[str, str | None]:
    """Return an encoder's files with their digests, which are known only for the default one."""
    return DEFAULT_DIGESTS if name == DEFAULT_ENCODER else dict.fromkeys(DEFAULT_DIGESTS)
