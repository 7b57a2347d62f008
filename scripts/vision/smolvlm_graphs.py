"""Writes the ONNX graphs of a SmolVLM, as transformers.js expects them.

They hold no weights: each points into the makers' own `model.safetensors`, which must lie beside them when they run.

    python smolvlm_graphs.py FOLDER_OF_THE_MAKERS_FILES OUTPUT_FOLDER
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

WEIGHTS = "model.safetensors"
LENGTH_BYTES = 8
CONTRIB = "com.microsoft"
# What the ONNX Runtime for Intel Macs still takes.
OPSET, IR_VERSION = 20, 9
LAST = np.iinfo(np.int64).max

Config = dict[str, Any]
Port = tuple[str, int, list[int | str]]


class Graph:
    def __init__(self, folder: Path) -> None:
        with (folder / WEIGHTS).open("rb") as file:
            length = int.from_bytes(file.read(LENGTH_BYTES), "little")
            self.stored = json.loads(file.read(length))
        self.data_start = LENGTH_BYTES + length
        self.nodes: list[onnx.NodeProto] = []
        self.initializers: list[TensorProto] = []

    def op(self, kind: str, *inputs: str, outputs: list[str] | None = None, **attributes: object) -> str:
        outputs = outputs or [f"n{len(self.nodes)}"]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs[0]

    def constant(self, values: object, dtype: type = np.int64) -> str:
        self.initializers.append(numpy_helper.from_array(np.array(values, dtype), f"c{len(self.initializers)}"))
        return self.initializers[-1].name

    def stored_weight(self, name: str) -> str:
        start, end = self.stored[name]["data_offsets"]
        tensor = TensorProto(name=name, data_type=TensorProto.BFLOAT16, dims=self.stored[name]["shape"])
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {"location": WEIGHTS, "offset": self.data_start + start, "length": end - start}.items():
            tensor.external_data.add(key=key, value=str(value))
        self.initializers.append(tensor)
        return name

    def weight(self, name: str) -> str:
        return self.op("Cast", self.stored_weight(name), to=TensorProto.FLOAT)

    def linear(self, x: str, name: str) -> str:
        product = self.op("FusedMatMul", x, self.weight(f"{name}.weight"), transB=1, domain=CONTRIB)
        return self.op("Add", product, self.weight(f"{name}.bias")) if f"{name}.bias" in self.stored else product

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, self.constant(shape))

    def save(self, path: Path, inputs: list[Port], outputs: list[Port]) -> None:
        ports = [[helper.make_tensor_value_info(*port) for port in side] for side in (inputs, outputs)]
        graph = helper.make_graph(self.nodes, path.stem, *ports, self.initializers)
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(CONTRIB, 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION).SerializeToString())


def write_embedding(g: Graph, text: Config, path: Path) -> None:
    rows = g.op("Gather", g.stored_weight("model.text_model.embed_tokens.weight"), "input_ids")
    g.op("Cast", rows, to=TensorProto.FLOAT, outputs=["inputs_embeds"])
    g.save(
        path,
        [("input_ids", TensorProto.INT64, ["batch", "length"])],
        [("inputs_embeds", TensorProto.FLOAT, ["batch", "length", text["hidden_size"]])],
    )


def write_encoder(g: Graph, config: Config, path: Path) -> None:
    vision, scale = config["vision_config"], config["scale_factor"]
    size, patch, width = vision["image_size"], vision["patch_size"], vision["hidden_size"]

    def norm(x: str, name: str) -> str:
        weights = g.weight(f"{name}.weight"), g.weight(f"{name}.bias")
        return g.op("LayerNormalization", x, *weights, epsilon=vision["layer_norm_eps"])

    kernel = [g.weight(f"model.vision_model.embeddings.patch_embedding.{part}") for part in ("weight", "bias")]
    x = g.op("Conv", g.reshape("pixel_values", -1, 3, size, size), *kernel, strides=[patch, patch])
    x = g.op("Transpose", g.reshape(x, 0, width, -1), perm=[0, 2, 1])
    x = g.op("Add", x, g.weight("model.vision_model.embeddings.position_embedding.weight"))
    for index in range(vision["num_hidden_layers"]):
        layer = f"model.vision_model.encoder.layers.{index}"
        normed = norm(x, f"{layer}.layer_norm1")
        parts = [g.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"]
        attended = g.op("MultiHeadAttention", *parts, num_heads=vision["num_attention_heads"], domain=CONTRIB)
        x = g.op("Add", x, g.linear(attended, f"{layer}.self_attn.out_proj"))
        inner = g.op("Gelu", g.linear(norm(x, f"{layer}.layer_norm2"), f"{layer}.mlp.fc1"), approximate="tanh")
        x = g.op("Add", x, g.linear(inner, f"{layer}.mlp.fc2"))
    # Each square of scale x scale patches becomes one token.
    side = size // patch // scale
    x = g.reshape(norm(x, "model.vision_model.post_layernorm"), 0, side, scale, side, scale * width)
    x = g.reshape(g.op("Transpose", x, perm=[0, 1, 3, 2, 4]), 0, side * side, -1)
    g.op("Identity", g.linear(x, "model.connector.modality_projection.proj"), outputs=["image_features"])
    g.save(
        path,
        [("pixel_values", TensorProto.FLOAT, ["batch", "tiles", 3, size, size])],
        [("image_features", TensorProto.FLOAT, ["tiles", side * side, config["text_config"]["hidden_size"]])],
    )


def write_decoder(g: Graph, text: Config, path: Path) -> None:
    heads = {"num_heads": text["num_attention_heads"], "kv_num_heads": text["num_key_value_heads"]}

    def norm(x: str, name: str) -> str:
        return g.op("SimplifiedLayerNormalization", x, g.weight(f"{name}.weight"), epsilon=text["rms_norm_eps"])

    def cache(prefix: str, index: int) -> list[Port]:
        shape = ["batch_size", text["num_key_value_heads"], f"{prefix}_length", text["head_dim"]]
        return [(f"{prefix}.{index}.{part}", TensorProto.FLOAT, shape) for part in ("key", "value")]

    positions = g.op("Range", *(g.constant(end, np.float32) for end in (0, text["max_position_embeddings"], 1)))
    frequencies = text["rope_theta"] ** -np.arange(0, 1, 2 / text["head_dim"])
    angles = g.op("Mul", g.reshape(positions, -1, 1), g.constant(frequencies, np.float32))
    rotation = g.op("Cos", angles), g.op("Sin", angles)
    total = g.op("Cast", g.op("Shape", "attention_mask", start=1), to=TensorProto.INT32)
    lengths = g.op("Sub", total, g.constant([1], np.int32)), g.op("Squeeze", total)

    inputs = [
        ("inputs_embeds", TensorProto.FLOAT, ["batch_size", "length", text["hidden_size"]]),
        ("attention_mask", TensorProto.INT64, ["batch_size", "present_length"]),
    ]
    outputs = [("logits", TensorProto.FLOAT, ["batch_size", 1, text["vocab_size"]])]
    x = "inputs_embeds"
    for index in range(text["num_hidden_layers"]):
        layer = f"model.text_model.layers.{index}"
        past, present = cache("past_key_values", index), cache("present", index)
        inputs += past
        outputs += present
        normed = norm(x, f"{layer}.input_layernorm")
        parts = [g.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"]
        given = [*parts, *(port[0] for port in past), *lengths, *rotation]
        made = [f"attended{index}", *(port[0] for port in present)]
        attended = g.op("GroupQueryAttention", *given, outputs=made, do_rotary=1, domain=CONTRIB, **heads)
        x = g.op("Add", x, g.linear(attended, f"{layer}.self_attn.o_proj"))
        normed = norm(x, f"{layer}.post_attention_layernorm")
        gate = g.linear(normed, f"{layer}.mlp.gate_proj")
        inner = g.op("Mul", g.op("Mul", gate, g.op("Sigmoid", gate)), g.linear(normed, f"{layer}.mlp.up_proj"))
        x = g.op("Add", x, g.linear(inner, f"{layer}.mlp.down_proj"))
    last = g.op("Slice", x, g.constant([-1]), g.constant([LAST]), g.constant([1]))
    g.op("Identity", g.linear(norm(last, "model.text_model.norm"), "lm_head"), outputs=["logits"])
    g.save(path, inputs, outputs)


def main(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_text())
    target.mkdir(parents=True, exist_ok=True)
    write_embedding(Graph(source), config["text_config"], target / "embed_tokens.onnx")
    write_encoder(Graph(source), config, target / "vision_encoder.onnx")
    write_decoder(Graph(source), config["text_config"], target / "decoder_model_merged.onnx")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
