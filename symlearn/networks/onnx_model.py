"""Open an ONNX file, and look up its nodes, shapes, types and small constants. No other file is ever read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import prod
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError
from ..kernel.tokens import printable
from ..proof.files import missing
from .extras import extra

REAL_TYPES = (1, 10, 11, 16)  # ONNX's float, float16, double and bfloat16
_SMALL = 64  # entries of a constant that may be a shape, an axis or an exponent
_DATA_FIELDS = ("raw_data", "float_data", "double_data", "int32_data", "int64_data", "external_data", "data_location")


class OnnxModel:
    """An initialiser is a weight, even where it is listed among the inputs, which lets a caller replace it."""

    def __init__(self, path: Path) -> None:
        self._onnx = extra("onnx", "onnx", "reading an ONNX file")
        model = self._load(path)
        graph = model.graph
        for part in (*graph.node, *model.opset_import):
            part.domain = "" if part.domain == "ai.onnx" else part.domain  # two names of ONNX's own operators
        for tensor in _tensors(graph):
            if prod(tensor.dims) > _SMALL or tensor.data_location:  # onnx would copy it, or open the file it names
                for name in _DATA_FIELDS:
                    tensor.ClearField(name)
        self.opset: int = max((each.version for each in model.opset_import if not each.domain), default=0)
        self._constants = {tensor.name: tensor for tensor in graph.initializer}
        self._constants |= {tensor.values.name: tensor for tensor in graph.sparse_initializer}
        self._stored = set(self._constants)
        self.inputs = dict(_input(value) for value in graph.input if value.name not in self._stored)
        self.outputs = [value.name for value in graph.output]
        self._nodes = list(graph.node)
        self._read = {*self.outputs, *[name for node in self._nodes for name in node.input]}
        self.shapes = {name: tuple(tensor.dims) for name, tensor in self._constants.items()}
        self._types = {tensor.name: tensor.data_type for tensor in graph.initializer}
        for node in (node for node in self._nodes if node.output and not node.domain):
            if node.op_type == "Constant" and node.attribute:
                with suppress(ValueError):
                    self._constants[node.output[0]] = self._onnx.helper.get_attribute_value(node.attribute[0])
            elif node.op_type == "Identity" and node.input and node.input[0] in self._constants:
                self._constants[node.output[0]] = self._constants[node.input[0]]
        self._infer_shapes(model)

    def _load(self, path: Path) -> Any:
        try:
            data = path.read_bytes()
        except FileNotFoundError:
            raise missing(path) from None
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
        if not data:
            raise InputError("the file is empty")
        if data.startswith(b"version https://git-lfs"):
            raise InputError("this is a Git LFS pointer, not the model; fetch the model with `git lfs pull`")
        if data.startswith((b"PK\x03\x04", b"\x80\x02", b"\x80\x04", b"\x89HDF")):
            raise InputError("this is an archive or a checkpoint, not ONNX; export the model, as by torch.onnx.export")
        try:
            model = self._onnx.load_model_from_string(data)
        except Exception:  # protobuf's errors differ with its implementation
            raise InputError("the file is cut or damaged, or is not binary ONNX") from None
        if not (model.graph.input and model.graph.output and model.opset_import):
            raise InputError("the file is cut, or is not ONNX: it lacks inputs, outputs or a version of its operators")
        if not all(isinstance(text, str) for text in _texts(model)):  # protobuf gives bytes for what is not UTF-8
            raise InputError("the file is damaged: a name in it is not text")
        return model

    def _infer_shapes(self, model: Any) -> None:
        """For a batch of the file's own size, or of one sample. An output's stated shape serves as a last resort."""
        graph = model.graph
        del graph.value_info[:]
        for value in graph.input:
            for dimension in value.type.tensor_type.shape.dim[:1]:
                dimension.dim_value = max(1, dimension.dim_value)
        for value in graph.output:
            if value.name not in self._stored and (shape := _shape(value, self.batch)) is not None:
                self.shapes[value.name] = shape
            value.type.tensor_type.ClearField("shape")
        with suppress(Exception):  # a faulty node is named when it is reached
            graph = self._onnx.shape_inference.infer_shapes(model, data_prop=True).graph
        for value in (*graph.input, *graph.value_info, *graph.output):
            self._types[value.name] = value.type.tensor_type.elem_type
            if (shape := _shape(value)) is not None:
                self.shapes[value.name] = shape

    @property
    def batch(self) -> int:
        return max((batch for batch, _ in self.inputs.values()), default=1)

    def needed_nodes(self) -> list[tuple[str, Any]]:
        """Those that lead to an output, each with its place for messages. ONNX lists a node after those it reads."""
        made = {name: number for number, node in enumerate(self._nodes, 1) for name in node.output}
        made |= dict.fromkeys((*self.inputs, *self._stored), 0)
        names = Counter([*self.inputs, *self._stored, *[name for node in self._nodes for name in node.output if name]])
        wanted, needed = set(self.outputs), []
        for number, node in reversed(list(enumerate(self._nodes, 1))):
            if wanted.intersection(node.output):
                place = printable(f"{node.op_type[:40]} (node {number}" + f", {node.name[:60]}" * bool(node.name) + ")")
                for name in filter(None, node.input):
                    if name not in made:
                        raise InputError(f"{place} reads {printable(name[:60])}, which the file does not define")
                    if made[name] >= number:
                        raise InputError(f"the graph has a cycle, or is out of order, at {place}")
                    wanted.add(name)
                needed.append((place, node))
        if twice := sorted(name for name in wanted if names[name] > 1):
            raise InputError(f"the file defines {printable(twice[0][:60])} more than once")
        return needed[::-1]

    def fault_of(self, node: Any) -> str | None:
        """How a node departs from its operator's schema, in the file's version of ONNX."""
        checker = self._onnx.checker
        context = checker.C.CheckerContext()
        context.ir_version, context.opset_imports = self._onnx.IR_VERSION, {"": max(0, min(self.opset, 10**6))}
        try:
            checker.check_node(node, context)
        except (checker.ValidationError, ValueError) as error:
            return printable(str(error).partition("\n")[0][:200])
        return None

    def is_read(self, name: str) -> bool:
        return bool(name) and name in self._read

    def is_whole(self, name: str) -> bool:
        """Whether it is known to hold integers or truth values."""
        return self._types.get(name, 0) not in (0, *REAL_TYPES)

    def attribute(self, node: Any, name: str, default: Any = None) -> Any:
        found = (self._onnx.helper.get_attribute_value(each) for each in node.attribute if each.name == name)
        return next(found, default)

    def scalar(self, name: str) -> int | float | None:
        """The value of a constant that is one number."""
        value = self._constants.get(name)
        if isinstance(value, self._onnx.TensorProto):
            with suppress(KeyError, TypeError, ValueError):
                value = self._onnx.numpy_helper.to_array(value).item()
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        return value if isinstance(value, int | float) else None


def _texts(model: Any) -> Iterator[str]:
    graph = model.graph
    yield from (part.name for part in (*graph.input, *graph.output))
    yield from (each.domain for each in model.opset_import)
    for node in graph.node:
        yield from (node.name, node.op_type, node.domain, *node.input, *node.output)


def _tensors(graph: Any) -> list[Any]:
    attributes = [attribute for node in graph.node for attribute in node.attribute]
    return [*graph.initializer, *[attribute.t for attribute in attributes if attribute.HasField("t")]]


def _shape(value: Any, batch: int | None = None) -> tuple[int, ...] | None:
    """If all of it is known. `batch` stands for a first axis that has no size."""
    tensor = value.type.tensor_type
    sizes = [axis.dim_value if axis.HasField("dim_value") else -1 for axis in tensor.shape.dim]
    if batch and sizes and sizes[0] < 0:
        sizes[0] = batch
    return tuple(sizes) if tensor.HasField("shape") and min(sizes, default=0) >= 0 else None


def _input(value: Any) -> tuple[str, tuple[int, int]]:
    """Its name, with the size of its batch and of one sample. Of two axes or more, the first is the batch."""
    sizes = [dimension.dim_value for dimension in value.type.tensor_type.shape.dim]
    batch, sample = (max(1, sizes[0]), sizes[1:]) if len(sizes) > 1 else (1, sizes)
    if not sample or min(sample) < 1:
        raise InputError(f"the input {printable(value.name)} has no fixed size, or has width 0")
    return value.name, (batch, prod(sample))
