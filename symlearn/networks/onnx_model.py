"""Open an ONNX file, and look up its shapes and small constants. Weights in other files are never read."""

from __future__ import annotations

from contextlib import suppress
from math import prod
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError
from ..kernel.tokens import printable
from ..proof.files import missing
from .extras import extra

_SMALL = 64  # entries of a constant that may be a shape, an axis or an exponent
_DATA_FIELDS = ("raw_data", "float_data", "double_data", "int32_data", "int64_data", "external_data", "data_location")


class OnnxModel:
    def __init__(self, path: Path) -> None:
        self._onnx = extra("onnx", "onnx", "reading an ONNX file")
        model = self._load(path)
        graph = model.graph
        self._constants = {tensor.name: tensor for tensor in graph.initializer}
        for tensor in graph.initializer:
            if prod(tensor.dims) > _SMALL or tensor.external_data:  # shape inference would copy it
                for name in _DATA_FIELDS:
                    tensor.ClearField(name)
        self.inputs = dict(_input(value) for value in graph.input if value.name not in self._constants)
        self.outputs = [value.name for value in graph.output]
        self.nodes = list(graph.node)
        self.shapes = {name: tuple(tensor.dims) for name, tensor in self._constants.items()}
        for node in self.nodes:
            if node.op_type == "Constant" and node.output and node.attribute:
                self._constants[node.output[0]] = self._onnx.helper.get_attribute_value(node.attribute[0])
            elif node.op_type == "Identity" and node.output and node.input and node.input[0] in self._constants:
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
            raise InputError("the file is cut or damaged, or is not ONNX") from None
        if not (model.graph.input and model.graph.output and model.opset_import):
            raise InputError("the file is cut, or is not ONNX: it lacks inputs, outputs or a version of its operators")
        return model

    def _infer_shapes(self, model: Any) -> None:
        """For a batch of the file's own size, or of one sample."""
        graph = model.graph
        del graph.value_info[:]
        for value in graph.output:
            value.type.tensor_type.ClearField("shape")
        for value in graph.input:
            for dimension in value.type.tensor_type.shape.dim[:1]:
                dimension.dim_value = max(1, dimension.dim_value)
        with suppress(Exception):  # a faulty node is named when it is reached
            graph = self._onnx.shape_inference.infer_shapes(model, data_prop=True).graph
        for value in (*graph.input, *graph.value_info, *graph.output):
            tensor = value.type.tensor_type
            if tensor.HasField("shape") and all(dimension.HasField("dim_value") for dimension in tensor.shape.dim):
                self.shapes[value.name] = tuple(dimension.dim_value for dimension in tensor.shape.dim)

    def attribute(self, node: Any, name: str, default: Any = None) -> Any:
        found = (self._onnx.helper.get_attribute_value(each) for each in node.attribute if each.name == name)
        return next(found, default)

    def scalar(self, name: str) -> float | None:
        """The value of a constant that is one number."""
        value = self._constants.get(name)
        with suppress(TypeError, ValueError):
            if isinstance(value, self._onnx.TensorProto):
                value = self._onnx.numpy_helper.to_array(value).item()
            return None if value is None else float(value)
        return None


def _input(value: Any) -> tuple[str, tuple[int, int]]:
    """Its name, with the size of its batch and of one sample. Of two axes or more, the first is the batch."""
    sizes = [dimension.dim_value for dimension in value.type.tensor_type.shape.dim]
    batch, sample = (max(1, sizes[0]), sizes[1:]) if len(sizes) > 1 else (1, sizes)
    if not sample or min(sample) < 1:
        raise InputError(f"the input {printable(value.name)} has no fixed size, or has width 0")
    return value.name, (batch, prod(sample))
