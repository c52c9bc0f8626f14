"""A numba type for a run of pixels that the processor works on at once.

A row of a triangle or a stroke is a few pixels long, too short for the loops that numba vectorises by itself.
Lanes hold 32-bit floats, 32-bit unsigned integers or truth values. They take Python's operators, `min`, `max`,
`abs` and `sqrt`, and a plain number stands for itself in every lane.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from nettopo.arrays import Array

WIDTH = 16 if binding.get_host_cpu_features().get("avx512f") else 8
CACHE_LINE = 64  # bytes
FAST = ("fast",)
ELEMENTS = {types.float32: ir.FloatType(), types.uint32: ir.IntType(32), types.boolean: ir.IntType(1)}
intrinsic: Any = extending.intrinsic  # its own annotations count the typing context as an argument
Code = Callable[..., Any]  # writes the instructions for an operation


class Lanes(types.Type):
    def __init__(self, element: Any) -> None:
        super().__init__(f"Lanes({element})")
        self.element = element


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(manager, kind, ir.VectorType(ELEMENTS[kind.element], WIDTH))


FLOATS, WHOLES, TRUTHS = map(Lanes, ELEMENTS)


def spread(context: Any, builder: Any, value: Any, given: Any, wanted: Lanes) -> Any:
    """Lanes as they are, or a number in every lane."""
    if isinstance(given, Lanes):
        return value
    empty, zero = context.get_value_type(wanted)(ir.Undefined), ir.IntType(32)(0)
    first = builder.insert_element(empty, context.cast(builder, value, given, wanted.element), zero)
    return builder.shuffle_vector(first, empty, ir.VectorType(zero.type, WIDTH)(None))


def lanes_among(kinds: Any) -> Lanes | None:
    found = {kind for kind in kinds if isinstance(kind, Lanes)}
    return found.pop() if len(found) == 1 else None


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


def define(function: Any, for_floats: Code | None, for_wholes: Code | None = None, gives: Lanes | None = None) -> None:
    @type_callable(function)
    def typing(_: Any) -> Any:
        def result(first: Any, second: Any = None) -> Lanes | None:
            kind = lanes_among((first, second))
            return (gives or kind) if kind and (for_floats if kind == FLOATS else for_wholes) else None

        return result

    def lowering(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind: Any = lanes_among(signature.args)
        code: Any = for_floats if kind == FLOATS else for_wholes
        return code(
            builder, *(spread(context, builder, *pair, kind) for pair in zip(values, signature.args, strict=True))
        )

    for kinds in ((Lanes,), (Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes)):
        lower_builtin(function, *kinds)(lowering)


def instruction(name: str, **options: Any) -> Code:
    return lambda builder, *values: getattr(builder, name)(*values, **options)


def of_floats(name: str) -> Code:
    return lambda builder, value: call(builder, f"llvm.{name}.v{WIDTH}f32", value.type, value)


def compared(sign: str) -> tuple[Code, Code]:
    return (
        lambda builder, a, b: builder.fcmp_ordered(sign, a, b),
        lambda builder, a, b: builder.icmp_unsigned(sign, a, b),
    )


def chosen_by(test: Code) -> Code:
    return lambda builder, a, b: builder.select(test(builder, a, b), a, b)


for operation, name in ((operator.add, "add"), (operator.sub, "sub"), (operator.mul, "mul")):
    define(operation, instruction(f"f{name}", flags=FAST), instruction(name))
for operation, name in (
    (operator.and_, "and_"),
    (operator.or_, "or_"),
    (operator.lshift, "shl"),
    (operator.rshift, "lshr"),
):
    define(operation, None, instruction(name))
for operation, sign in ((operator.lt, "<"), (operator.le, "<="), (operator.gt, ">"), (operator.ge, ">=")):
    define(operation, *compared(sign), gives=TRUTHS)
define(operator.truediv, instruction("fdiv", flags=FAST))
for extreme, sign in ((min, "<"), (max, ">")):
    for_floats, for_wholes = map(chosen_by, compared(sign))
    define(extreme, for_floats, for_wholes)
define(abs, of_floats("fabs"))
define(math.sqrt, of_floats("sqrt"))
define(math.floor, of_floats("floor"))
define(math.ceil, of_floats("ceil"))


@intrinsic
def steps(_: Any) -> Any:
    """0, 1, 2 and so on, as floats."""
    return FLOATS(), lambda context, *_: context.get_value_type(FLOATS)([float(step) for step in range(WIDTH)])


@intrinsic
def whole(_: Any, value: Any) -> Any:
    """A number, or lanes, as unsigned 32-bit integers. Floats are rounded down, and must be below 2³¹."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if value == FLOATS:
            return builder.fptosi(values[0], context.get_value_type(WHOLES))
        return values[0] if value == WHOLES else context.cast(builder, values[0], value, types.uint32)

    return (WHOLES if isinstance(value, Lanes) else types.uint32)(value), code


@intrinsic
def real(_: Any, value: Any) -> Any:
    """Whole lanes as floats."""
    return FLOATS(WHOLES), lambda context, builder, _, values: builder.sitofp(values[0], context.get_value_type(FLOATS))


@intrinsic
def some(_: Any, test: Any) -> Any:
    """Whether any lane is true."""
    name = f"llvm.vector.reduce.or.v{WIDTH}i1"
    return types.boolean(TRUTHS), lambda _, builder, __, values: call(builder, name, ir.IntType(1), values[0])


@intrinsic
def where(_: Any, test: Any, chosen: Any, other: Any) -> Any:
    return chosen(TRUTHS, chosen, chosen), lambda _, builder, __, values: builder.select(*values)


def padded(height: int, width: int, kind: Any) -> Array:
    """Zeros, with room behind them for the lanes that start at the last one. Use no other with `load` and `store`."""
    room = np.zeros(height * width + WIDTH + CACHE_LINE, kind)
    start = -room.ctypes.data % CACHE_LINE // room.itemsize
    return room[start : start + height * width].reshape(height, width)


def pointer_to(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """To the lanes from (row, column) on. They may run on into the next row."""
    kind = signature.args[0]
    assert kind.ndim == 2 and kind.layout == "C"
    array = context.make_array(kind)(context, builder, values[0])
    offset = builder.add(builder.mul(values[1], builder.extract_value(array.shape, 1)), values[2])
    lanes = ir.VectorType(context.get_data_type(kind.dtype), WIDTH)
    return builder.bitcast(builder.gep(array.data, [offset]), lanes.as_pointer())


@intrinsic
def load(_: Any, array: Any, row: Any, column: Any) -> Any:
    """Bytes are widened."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = builder.load(pointer_to(context, builder, signature, values), align=1)
        return builder.zext(lanes, context.get_value_type(WHOLES)) if array.dtype == types.uint8 else lanes

    return (FLOATS if array.dtype == types.float32 else WHOLES)(array, types.intp, types.intp), code


@intrinsic
def pick(_: Any, row: Any, places: Any) -> Any:
    """`row[places]`, for a contiguous row of 32-bit integers."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start, picked = context.make_array(row)(context, builder, values[0]).data, values[1]
        for lane in map(cgutils.int32_t, range(WIDTH)):
            value = builder.load(builder.gep(start, [builder.extract_element(values[1], lane)]))
            picked = builder.insert_element(picked, value, lane)
        return picked

    return WHOLES(row, WHOLES), code


@intrinsic
def store(_: Any, array: Any, row: Any, column: Any, value: Any, test: Any) -> Any:
    """Write the lanes in which `test` holds."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        new = spread(context, builder, values[3], value, Lanes(array.dtype))
        pointer = pointer_to(context, builder, signature, values)
        blended = builder.select(values[4], new, builder.load(pointer, align=4))
        # If LLVM saw that the address is the same, it would use a masked store, which is slow on many AMD processors.
        disguised = builder.asm(ir.FunctionType(pointer.type, [pointer.type]), "", "=r,0", [pointer], side_effect=False)
        builder.store(blended, disguised, align=4)

    return types.none(array, types.intp, types.intp, value, TRUTHS), code
