"""Writing a small ONNX graph, and running it on one thread."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import DTypeLike

_TYPES = {"float32": "FLOAT", "int8": "INT8", "int64": "INT64"}
_OPSETS = [{"domain": "", "version": 17}, {"domain": "com.microsoft", "version": 1}]


class OnnxGraph:
    """A graph from a matrix named `x`. Adding a node gives the name of its output."""

    def __init__(self) -> None:
        self._graph = _messages().GraphProto(name="tagger")

    def add(
        self, operator: str, *inputs: object, domain: str = "", outputs: int = 1, **attributes: Any
    ) -> Any:
        """An input is another node's output, or a constant."""
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        results = [f"value{len(self._graph.node)}.{number}" for number in range(outputs)]
        node = self._graph.node.add(op_type=operator, domain=domain, input=names, output=results)
        for name, value in attributes.items():
            field, kind = {int: ("i", "INT"), float: ("f", "FLOAT"), list: ("ints", "INTS")}[
                type(value)
            ]
            node.attribute.add(name=name, type=kind, **{field: value})
        return results if outputs > 1 else results[0]

    def rows(self, x: str, start: int, end: int) -> Any:
        """Add a node for the rows of `x` from `start` up to `end`."""
        return self.add("Slice", x, [start], [end], [0])

    def session(self, outputs: list[str]) -> onnxruntime.InferenceSession:
        """Finish the graph, and return a session that gives these matrices."""
        matrix = {"elem_type": _type_of(np.float32), "shape": {"dim": [{}, {}]}}
        self._graph.input.add(name="x", type={"tensor_type": matrix})
        for output in outputs:
            self._graph.output.add(name=output, type={"tensor_type": matrix})
        model = _messages().ModelProto(graph=self._graph, opset_import=_OPSETS, ir_version=9)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # documents run in parallel, not their layers
        options.enable_mem_pattern = False  # it would keep a plan for every length of text
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def _constant(self, value: object) -> str:
        array, name = np.asarray(value), f"constant{len(self._graph.initializer)}"
        self._graph.initializer.add(
            name=name, dims=array.shape, data_type=_type_of(array.dtype), raw_data=array.tobytes()
        )
        return name


def _type_of(dtype: DTypeLike) -> int:
    return int(getattr(_messages().TensorProto, _TYPES[np.dtype(dtype).name]))


@cache
def _messages() -> Any:
    """ONNX's protobuf classes alone. Importing the whole package takes ten times as long."""
    package = find_spec("onnx")
    assert package and package.origin
    return SimpleNamespace(**run_path(str(Path(package.origin).with_name("onnx_ml_pb2.py"))))
