"""Gradient descent and export, shared by the networks. Needs torch."""

import copy
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import onnx
import torch
from torch import nn

from sayso.progress import Steps
from sayso.training.run import Run

_RATE = 3e-3
_SETTLED_RMS = 0.07  # of a hidden layer's weights, where its updates and its decay balance
_CHECKPOINT_STEPS = 250


def has_bfloat16() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_bf16", False))


def quickly() -> torch.autocast:
    """Products in bfloat16 where the processor has it, which nearly halves the time of a step."""
    return torch.autocast("cpu", enabled=has_bfloat16())


def layer(
    inputs: int,
    outputs: int,
    kernel: tuple[int, int],
    stride: tuple[int, int] = (1, 1),
    dilation: int = 1,
    padding: tuple[int, int] | None = None,
) -> nn.Module:
    """Convolution over (band, time), batch normalisation and ReLU. It keeps the size unless told not to."""
    if padding is None:
        padding = (kernel[0] // 2, dilation * (kernel[1] // 2))
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, dilation), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _orthogonalised(gradient: torch.Tensor) -> torch.Tensor:
    """Muon's Newton-Schulz steps. torch's own take no convolutions."""
    matrix = gradient.flatten(1)
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return (x.T if tall else x).reshape(gradient.shape) * 0.2 * max(matrix.shape) ** 0.5


def _unfold(norm: nn.BatchNorm2d, scale: torch.Tensor, bias: torch.Tensor) -> None:
    """Have `norm` compute `scale * x + bias` on its first batch, whatever that batch's statistics are."""

    def match(_: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0].detach().float(), (0, 2, 3))
        norm.weight.data, norm.bias.data = scale * variance.sqrt(), scale * mean + bias
        hook.remove()

    hook = norm.register_forward_pre_hook(match)


def _warm_start(network: nn.Module, path: Path) -> None:
    """Take the weights of an exported network, in which batch normalisation is folded into convolutions."""
    graph, modules = onnx.load(path).graph, dict(network.named_modules())
    stored = {
        each.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(each)).float()
        for each in graph.initializer
    }
    network.load_state_dict(stored, strict=False)
    for node in graph.node:
        name = node.name.split("/")[-2] if node.op_type == "Conv" else ""
        if name and name in modules and modules[name].bias is None:
            weight, bias = stored[node.input[1]], stored[node.input[2]]
            scale = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / _SETTLED_RMS
            modules[name].weight.data.copy_(weight / scale[:, None, None, None])
            _unfold(modules[f"{name[:-1]}1"], scale, bias)


def descend(
    network: nn.Module, loss_at: Callable[[float], torch.Tensor], run: Run, report: Steps, decay: float
) -> None:
    """Train in place, from the run's checkpoint if there is one. `loss_at` gets the share already done."""
    network.to(memory_format=torch.channels_last).train()
    hidden = [m.weight for m in network.modules() if isinstance(m, nn.Conv2d) and m.bias is None]
    rest = [p for p in network.parameters() if not any(p is weight for weight in hidden)]
    adam = torch.optim.AdamW(rest, _RATE, weight_decay=0.01, fused=True)
    momenta, first, steps = [torch.zeros_like(weight) for weight in hidden], 0, run.steps
    if run.checkpoint.exists():
        weights, moments, momenta, first = torch.load(run.checkpoint, weights_only=True)
        network.load_state_dict(weights)
        adam.load_state_dict(moments)
    elif run.warm_start:
        _warm_start(network, run.model)
    for step in range(first, steps):
        now = _RATE * min((step + 1) / 60, 1, 0.01 + (1 - step / steps) / 0.7)
        adam.param_groups[0]["lr"] = now
        loss = loss_at(step / steps)
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        adam.step()
        with torch.no_grad(), quickly():
            for weight, momentum in zip(hidden, momenta, strict=True):
                momentum.lerp_(weight.grad, 0.08)
                weight.mul_(1 - now * decay).sub_(now * _orthogonalised(weight.grad.lerp(momentum, 0.92)))
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            draft = run.checkpoint.with_suffix(".draft")
            torch.save((network.state_dict(), adam.state_dict(), momenta, step + 1), draft)
            draft.replace(run.checkpoint)
        report(step + 1, steps)


def export(network: nn.Module, outputs: Sequence[str], path: Path) -> None:
    """Write an ONNX file whose input `x` is (1, frames, 80)."""
    frozen = copy.deepcopy(network).to(memory_format=torch.contiguous_format).eval()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            frozen,
            torch.zeros(1, 400, 80),
            path,
            input_names=["x"],
            output_names=outputs,
            dynamic_axes={"x": {1: "frames"}},
            opset_version=17,
            dynamo=False,
        )
    halve(path)


def halve(path: Path) -> None:
    """Store the large weights in 16 bits. onnxruntime widens them again as it loads."""
    model = onnx.load(path)
    for stored in model.graph.initializer:
        weights, name = onnx.numpy_helper.to_array(stored), stored.name
        if weights.dtype == "float32" and weights.ndim > 1:
            stored.CopyFrom(onnx.numpy_helper.from_array(weights.astype("float16"), f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    onnx.save(model, path)
