"""Where a call steps: on the processor, or on the GPU that has its array or that `device` names."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from life._arrays.fields import Fields
from life._binding.values import DeviceName, parse_device
from life._errors import LifeValueError
from life._foreign import gpu_of

if TYPE_CHECKING:
    from life._arrays.batch_rules import BatchRules
    from life._arrays.chance import Chance
    from life._arrays.cuda.device import Device
    from life._binding.values import Grid

PROCESSOR = nullcontext()


def device_for(array: object, name: object, out: object = None) -> AbstractContextManager[Device | None]:
    """Gives None for the processor. All of a call's work on arrays must be done inside it."""
    own = gpu_of(array)
    if out is not None and gpu_of(out) is not None and (gpu_of(out), type(out)) != (own, type(array)):
        raise LifeValueError(
            "out is on a GPU, so the cells must be an array of the same kind on the same GPU"
        )
    if name is None and own is None:
        return PROCESSOR
    asked = DeviceName(True) if name is None else parse_device(name)
    if own is not None and asked not in (DeviceName(True), DeviceName(True, own)):
        raise LifeValueError(
            f"the array is on the GPU cuda:{own}, not on {name}: move it, or leave out device"
        )
    if not asked.is_gpu:
        return PROCESSOR
    from life._arrays.cuda.opening import gpu_for

    return gpu_for(asked.number if own is None else own, array)


def fields_on(
    gpu: Device | None,
    numbers: Any,
    grid: Grid,
    rules: BatchRules,
    threads: int | None,
    chance: Chance | None,
) -> Fields:
    if gpu is None:
        return Fields(numbers, grid, rules, threads, chance)
    from life._arrays.cuda.fields import FieldsOnGpu

    return FieldsOnGpu(gpu, numbers, grid, rules, threads, chance)
