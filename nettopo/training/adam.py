"""Torch's fused Adam through its functional form, because `torch.optim.Adam` takes a second to import."""

import torch
from torch.optim.adam import adam


class Adam:
    def __init__(self, parameters: list[torch.Tensor], decay: float) -> None:
        self.parameters, self.decay = parameters, decay
        self.means, self.squares = ([torch.zeros_like(each) for each in parameters] for _ in range(2))
        self.steps = [torch.zeros(()) for _ in parameters]

    def step(self, gradients: tuple[torch.Tensor, ...], rate: float) -> None:
        # The fused kernel walks all its tensors in memory order, so they must share one layout.
        laid_out = [
            torch.empty_like(each).copy_(gradient) for each, gradient in zip(self.means, gradients, strict=True)
        ]
        with torch.no_grad():
            adam(
                self.parameters,
                laid_out,
                self.means,
                self.squares,
                [],
                self.steps,
                fused=True,
                lr=rate,
                weight_decay=self.decay,
                beta1=0.9,
                beta2=0.999,
                eps=1e-8,
                amsgrad=False,
                maximize=False,
            )
