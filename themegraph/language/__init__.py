"""A Document in, Tokens out: spaCy, and NumPy arrays from here on."""

import os

# ONNX Runtime reports usage to its maker, unless told otherwise before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
