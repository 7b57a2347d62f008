"""Writes a checkpoint as the ONNX file that the bridge runs. Usage: python export.py CHECKPOINT OUTPUT"""

import sys

import torch
from network import STATES, USUAL_EM, SceneNetwork
from planes import ROLES
from torch import Tensor, nn
from torch.nn import functional as F

# As main/perception/scene/maps.ts names them.
OUTPUTS = ["text", "other", "kind", "level", "upright", "size", "role", "control", *STATES]


def as_bytes(share: Tensor) -> Tensor:
    return (share * 255 + 0.5).to(torch.uint8)


class Exported(nn.Module):
    """Bytes in and bytes out, one plane for each map."""

    def __init__(self, network: SceneNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        outputs = self.network(rgb.float())
        ink, cores = (as_bytes(F.pixel_shuffle(outputs[name].sigmoid(), 2)) for name in ("ink", "cores"))
        kind = self.network.head_kind(outputs["half"]) + F.interpolate(outputs["kind_context"], scale_factor=2.0)
        roles = outputs["controls"][:, : len(ROLES)].softmax(1)
        states = as_bytes(outputs["controls"][:, len(ROLES) :].sigmoid())
        return (
            *(ink[:, 0], ink[:, 1], kind.argmax(1).to(torch.uint8), cores[:, 0], cores[:, 1]),
            (outputs["size"][:, 0].exp() * USUAL_EM + 0.5).clamp(1, 255).to(torch.uint8),
            roles.argmax(1).to(torch.uint8),
            as_bytes(1 - roles[:, 0]),
            *(states[:, at] for at in range(len(STATES))),
        )


if __name__ == "__main__":
    trained = SceneNetwork()
    trained.load_state_dict(torch.load(sys.argv[1])["average"])
    torch.onnx.export(
        Exported(trained).eval(),
        (torch.zeros(1, 3, 64, 64, dtype=torch.uint8),),
        sys.argv[2],
        input_names=["rgb"],
        output_names=OUTPUTS,
        dynamic_axes={"rgb": {2: "height", 3: "width"}},
        opset_version=17,
        dynamo=False,
    )
