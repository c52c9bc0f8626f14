"""Running a user's torch model as it is, and leaving no mark on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset
from torch.utils.hooks import RemovableHandle

from nettopo.arrays import Array
from nettopo.data.given import as_array
from nettopo.errors import NettopoError

NUMBERS_A_BATCH = 400_000
MOST_LOADED_BYTES = 1 << 30


def plain_module(model: nn.Module) -> nn.Module:
    """Without the wrappers of torch.compile and of data parallelism, whose own forward passes hide the layers."""
    if isinstance(model, torch.jit.ScriptModule):
        raise NettopoError("a TorchScript model takes no hooks; pass the nn.Module that it was made from")
    if any(nn.parameter.is_lazy(tensor) for tensor in (*model.parameters(), *model.buffers())):
        raise NettopoError("the model's lazy layers have no weights yet; call it on one batch first")
    if isinstance(model, nn.DataParallel | nn.parallel.DistributedDataParallel):
        return plain_module(model.module)
    return plain_module(inner) if (inner := model._modules.get("_orig_mod")) is not None else model


def loaded(source: DataLoader | Dataset) -> tuple[Array, Array]:
    """One pass, which leaves the order of the user's later shuffles as it would have been."""
    loader = source if isinstance(source, DataLoader) else DataLoader(source, batch_size=256)
    rows, labels, size = [], [], 0
    with torch.random.fork_rng(devices=[]), ExitStack() as restoring:
        for owner in (loader, loader.sampler):
            if generator := getattr(owner, "generator", None):
                restoring.callback(generator.set_state, generator.get_state())
        for batch in loader:
            batch = list(batch.values()) if isinstance(batch, Mapping) else batch
            if not isinstance(batch, list | tuple) or len(batch) != 2:
                raise NettopoError("the DataLoader must give batches of just (X, y); wrap a model that needs more")
            rows.append(as_array(batch[0], "X").copy())
            labels.append(as_array(batch[1], "y").copy())
            if (size := size + rows[-1].nbytes) > MOST_LOADED_BYTES:
                raise NettopoError("the DataLoader gives more than the limit of 1 GB; pass one over a Subset")
    if len({batch.shape[1:] for batch in rows}) != 1:
        raise NettopoError("the DataLoader is empty, or its batches differ in shape; pad them all to one length")
    return np.concatenate(rows), np.concatenate(labels)


def tensor_in(value: Any) -> Tensor | None:
    """The tensor itself, or the first in a tuple or dict; of a Hugging Face model's output, the logits."""
    if isinstance(value, Mapping):
        value = value.get("logits", list(value.values()))
    if isinstance(value, list | tuple):
        return next((found for item in value if (found := tensor_in(item)) is not None), None)
    return value if isinstance(value, Tensor) else None


class Runner:
    def __init__(self, model: nn.Module) -> None:
        self.model = model
        self.takes_ids = any(isinstance(module, nn.Embedding | nn.EmbeddingBag) for module in model.modules())
        self.layout = torch.preserve_format

    def speed_up(self, images: Array) -> None:
        """Pooling is several times quicker with channels last in memory, but a model that calls `view` refuses that."""
        with self.evaluating(), suppress(NettopoError):
            if np.allclose(self.outputs(images), self._outputs(images, torch.channels_last), rtol=1e-4, atol=1e-5):
                self.layout = torch.channels_last

    def is_ids(self, rows: Array) -> bool:
        return self.takes_ids and rows.dtype.kind in "iu"

    @contextmanager
    def evaluating(self, hooks: Iterable[RemovableHandle] = ()) -> Iterator[None]:
        """Afterwards each module has its mode again, each buffer its value, and the hooks are gone."""
        modes = {module: module.training for module in self.model.modules()}
        buffers = [(module, name, buffer) for module in modes for name, buffer in module.named_buffers(recurse=False)]
        values = [buffer.clone() for _, _, buffer in buffers]
        devices = {weight.device for weight in self.model.parameters() if weight.is_cuda}
        with ExitStack() as stack:
            for hook in hooks:
                stack.enter_context(hook)
            stack.enter_context(torch.no_grad())
            stack.enter_context(torch.random.fork_rng(devices=devices))
            try:
                self.model.eval()
                yield
            finally:
                self.model.train(modes[self.model])  # a model's own `train` may do more than set the flags
                for module, mode in modes.items():
                    module.training = mode
                for (module, name, buffer), value in zip(buffers, values, strict=True):
                    module._buffers[name] = buffer if torch.equal(buffer, value) else buffer.copy_(value)

    def outputs(self, rows: Array) -> Array:
        """(n, outputs), in one batch, while `evaluating`."""
        return self._outputs(rows, self.layout)

    def _outputs(self, rows: Array, layout: torch.memory_format) -> Array:
        like = next((weight for weight in self.model.parameters() if weight.is_floating_point()), torch.zeros(0))
        batch = torch.tensor(rows).to(
            like.device, torch.long if self.is_ids(rows) else like.dtype, memory_format=layout
        )
        try:
            output = tensor_in(self.model(batch))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise NettopoError(
                f"the model cannot run on rows of shape {rows.shape[1:]}; mend X or the model ({cause})"
            ) from error
        if output is None or output.shape[:1] != batch.shape[:1] or sum(size > 1 for size in output.shape[1:]) > 1:
            shape = None if output is None else tuple(output.shape)
            raise NettopoError(
                f"expected one output a class for each of {len(rows)} rows, got {shape}; pass a classifier"
            )
        return as_array(output, "the output").reshape(len(rows), -1)

    def in_batches(self, rows: Array, after_batch: Callable[[int], object]) -> list[Array]:
        size = int(np.clip(NUMBERS_A_BATCH // rows[0].size, 8, 128))
        outputs = []
        for first in range(0, len(rows), size):
            outputs.append(self.outputs(rows[first : first + size]))
            after_batch(len(outputs[-1]))
        return outputs
