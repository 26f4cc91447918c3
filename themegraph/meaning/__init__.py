"""The sentence encoder: passages in, vectors out. Analysing a document never loads it."""

import themegraph.language  # noqa: F401  It turns ONNX Runtime's telemetry off.
