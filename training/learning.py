"""The network in PyTorch, and one step of its learning."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from vtt.pictures.tracing.network import LAYERS, Layer, Planes, forward

_RATE, _DECAY = 0.006, 0.05
_WORTH = (1.0, 0.5, 0.25, 0.2)  # of wall, door, pillar and floor


def _module(layer: Layer) -> Any:
    convolution = nn.Conv2d(
        layer.inputs, layer.outputs, layer.kernel, layer.stride, layer.padding, bias=not layer.rectified
    )
    if not layer.rectified:
        nn.init.constant_(convolution.bias, -2.5)
        return nn.Sequential(convolution)
    return nn.Sequential(convolution, nn.BatchNorm2d(layer.outputs, momentum=0.03), nn.ReLU(inplace=True))


def _orthogonal(matrix: Any) -> Any:
    """Newton-Schulz steps, as in the Muon optimiser."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


class Learner:
    """Muon moves the kernels, and Adam the rest."""

    def __init__(self, seed: int) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(seed)
        self._net = nn.ModuleDict({name: _module(layer) for name, layer in LAYERS.items()})
        self._net.to(memory_format=torch.channels_last)
        self._kernels = [self._net[name][0].weight for name, layer in LAYERS.items() if layer.rectified]
        self._momenta = [torch.zeros_like(kernel) for kernel in self._kernels]
        rest = [values for values in self._net.parameters() if all(values is not kernel for kernel in self._kernels)]
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.99))

    def learn(self, planes: Planes, answers: Planes, pace: float) -> list[float]:
        """Gives the Dice loss of each output."""
        x, wanted = (torch.from_numpy(batch).permute(0, 3, 1, 2) for batch in (planes, answers))
        logits = forward(x, lambda name, x: self._net[name](x), lambda x: functional.interpolate(x, scale_factor=2))
        logits, wanted, over = logits.contiguous(), wanted.contiguous(), (0, 2, 3)
        found = logits.sigmoid()
        dice = 1 - (2 * (found * wanted).sum(over) + 20) / ((found * found + wanted * wanted).sum(over) + 20)
        entropy = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none").mean(over)
        self._net.zero_grad()
        ((2 * entropy + dice) * torch.tensor(_WORTH)).sum().backward()
        self._adam.param_groups[0]["lr"] = rate = _RATE * pace
        self._adam.step()
        with torch.no_grad():
            for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
                momentum.lerp_(kernel.grad, 0.08)
                step = _orthogonal(kernel.grad.lerp(momentum, 0.92).flatten(1))
                kernel.mul_(1 - rate * _DECAY).sub_(step.view(kernel.shape), alpha=rate * 0.2 * max(step.shape) ** 0.5)
        return [float(loss) for loss in dice.detach()]

    def save(self, path: Path, step: int) -> None:
        torch.save((step, self._net.state_dict(), self._adam.state_dict(), self._momenta), path)

    def resume(self, path: Path) -> int:
        step, net, adam, self._momenta = torch.load(path)
        self._net.load_state_dict(net)
        self._adam.load_state_dict(adam)
        return int(step)

    def export(self, path: Path) -> None:
        """For numpy, with each normalisation folded into its kernel."""
        arrays = {}
        self._net.eval()
        for name, module in self._net.items():
            fused = nn.utils.fuse_conv_bn_eval(module[0], module[1]) if LAYERS[name].rectified else module[0]
            arrays[name] = fused.weight.detach().permute(2, 3, 1, 0).contiguous().half().numpy()
            arrays[f"{name}.bias"] = fused.bias.detach().numpy()
        self._net.train()
        np.savez_compressed(path, **arrays)
