"""A spaCy tagger's own weights, run on ONNX Runtime at many times spaCy's speed.

The network is an embedding of each word's features, residual maxout layers that look one token to
each side, and a linear layer. The embedding needs no context, so it is computed once a word.
"""

from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from themegraph.arrays import Floats, Ints

TOKENS_A_CALL = 512  # keeps a call's activations in the processor's cache
# Weights use 7 bits, not 8, because processors without VNNI would saturate and tag differently.
_LARGEST_WEIGHT = 63
_SMALLEST_BATCH = 4  # below this ONNX Runtime takes another route, and rounds differently
_ODD = np.uint64(0x9E3779B97F4A7C15)

Layer = Model[Any, Any]


def fits(nlp: Language) -> bool:
    """Whether the pipeline's tagger is the network that `Encoder` knows."""
    if nlp.pipe_names != ["tok2vec", "tagger", "attribute_ruler", "lemmatizer"]:
        return False
    network = nlp.config["components"]["tok2vec"]["model"]
    embed, encode = network.get("embed", {}), network.get("encode", {})
    return (
        embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
        and not embed["include_static_vectors"]
        and set(embed["attrs"]) <= {"NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}
        and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encode["window_size"] == 1
        and nlp.get_pipe("tok2vec").listening_components == ["tagger"]  # type: ignore[attr-defined]
    )


class Encoder:
    def __init__(self, nlp: Language) -> None:
        tok2vec, tagger = (nlp.get_pipe(name).model for name in ("tok2vec", "tagger"))  # type: ignore[attr-defined]
        embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
        self._features = _layers(embed, "extract_features")[0].attrs["columns"]
        self._hash_tables = _layers(embed, "hashembed")
        self._reach = len(_layers(encode, "maxout"))  # tokens seen to each side
        self._embed = _embedding_network(embed)
        self._tag = _tagging_network(encode, tagger.get_ref("softmax"))
        self._row_of: dict[int, int] = {}
        self._vectors = np.zeros((1024, embed.get_dim("nO")), np.float32)  # row 0 is padding

    def tags(self, doc: Doc) -> Ints:
        """Each token's tag, as an index into the tagger's labels."""
        rows = np.pad(self._rows(doc), self._reach)
        span = TOKENS_A_CALL + 2 * self._reach
        return np.concatenate(
            [
                self._tag.run(None, {"x": self._vectors[rows[start : start + span]]})[0]
                for start in range(0, len(doc), TOKENS_A_CALL)
            ]
        )

    def _rows(self, doc: Doc) -> Ints:
        """Each token's row in the table of embeddings, which grows by the words that are new."""
        orth, norm, spaced = doc.to_array(["ORTH", "NORM", "SPACY"]).T
        keys, inverse = np.unique(orth * _ODD + norm + spaced, return_inverse=True)
        known = len(self._row_of)
        row_of = self._row_of
        rows = np.array([row_of.setdefault(key, len(row_of) + 1) for key in keys.tolist()])
        if len(row_of) > known:
            example = np.empty(len(keys), np.intp)
            example[inverse] = np.arange(len(doc))
            self._learn(known + 1, doc.to_array(self._features)[example[rows > known]])
        return rows[inverse]

    def _learn(self, first_row: int, features: NDArray[Any]) -> None:
        end = first_row + len(features)
        if end > len(self._vectors):
            self._vectors = np.pad(self._vectors, ((0, end // 2 + len(features)), (0, 0)))
        batch = np.resize(features, (max(len(features), _SMALLEST_BATCH), features.shape[1]))
        parts = [table.predict(batch[:, table.attrs["column"]]) for table in self._hash_tables]
        vectors = self._embed.run(None, {"x": np.hstack(parts)})[0]
        self._vectors[first_row:end] = vectors[: len(features)]


def _layers(model: Layer, name: str) -> list[Layer]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _embedding_network(embed: Layer) -> onnxruntime.InferenceSession:
    graph = _Graph()
    (maxout,), (norm,) = _layers(embed, "maxout"), _layers(embed, "layernorm")
    return graph.session(graph.maxout("x", maxout, norm, quantised=False), TensorProto.FLOAT)


def _tagging_network(encode: Layer, softmax: Layer) -> onnxruntime.InferenceSession:
    """Each layer drops the first and the last token, whose neighbour it cannot see."""
    graph, x = _Graph(), "x"
    for maxout, norm in zip(_layers(encode, "maxout"), _layers(encode, "layernorm"), strict=True):
        left, centre, right = graph.rows(x, 0, -2), graph.rows(x, 1, -1), graph.rows(x, 2, 2**31)
        window = graph.add("Concat", left, centre, right, axis=1)
        x = graph.add("Add", centre, graph.maxout(window, maxout, norm, quantised=True))
    scores = graph.add("Gemm", x, softmax.get_param("W"), softmax.get_param("b"), transB=1)
    return graph.session(graph.add("ArgMax", scores, axis=1, keepdims=0), TensorProto.INT64)


class _Graph:
    """An ONNX graph from the input `x`. Each method adds nodes and returns their output's name."""

    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: object, **attributes: object) -> str:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))  # type: ignore[arg-type]
        return output

    def rows(self, x: str, start: int, end: int) -> str:
        return self.add("Slice", x, [start], [end], [0])

    def maxout(self, x: str, maxout: Layer, norm: Layer, quantised: bool) -> str:
        width, pieces = maxout.get_dim("nO"), maxout.get_dim("nP")
        weights = np.asarray(maxout.get_param("W")).transpose(2, 1, 0).reshape(-1, pieces * width)
        bias = np.asarray(maxout.get_param("b")).T.ravel()
        scores = self._affine(x, weights, bias, quantised)
        by_piece = self.add("Reshape", scores, [-1, pieces, width])
        best = self.add("ReduceMax", by_piece, axes=[1], keepdims=0)
        gain, shift = norm.get_param("G"), norm.get_param("b")
        return self.add("LayerNormalization", best, gain, shift, epsilon=1e-8)

    def session(self, output: str, kind: int) -> onnxruntime.InferenceSession:
        inputs = [helper.make_tensor_value_info("x", TensorProto.FLOAT, [None, None])]
        outputs = [helper.make_tensor_value_info(output, kind, None)]
        model = helper.make_model(
            helper.make_graph(self._nodes, "tagger", inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
            ir_version=9,
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # documents run in parallel, not their layers
        options.enable_mem_pattern = False  # it would keep a plan for every length of text
        onnxruntime.disable_telemetry_events()
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def _affine(self, x: str, weights: Floats, bias: Floats, quantised: bool) -> str:
        if not quantised:
            return self.add("Gemm", x, weights, bias)
        scale = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT
        whole = np.rint(weights / scale).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", x, whole, scale, "", bias, domain="com.microsoft")

    def _constant(self, value: object) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name
