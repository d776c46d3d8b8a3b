"""Types for scenario keys. Each converts the text that was typed, or says what to type instead."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainValidator, WithJsonSchema

from gen.core.numbers import parse_number
from gen.core.text import plain_spaces
from gen.core.words import quoted, suggestion

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def described(value: object) -> str:
    if isinstance(value, dict):
        return "a set of keys"
    return "a list" if isinstance(value, list) else quoted(value)


def converted(convert: Callable[[Any], object], schema: dict[str, Any]) -> Any:
    """A key's conversion and its JSON Schema, as one annotation."""
    return _Both(PlainValidator(convert), WithJsonSchema(schema))


class _Both:
    def __init__(self, validator: PlainValidator, schema: WithJsonSchema) -> None:
        self.__get_pydantic_core_schema__ = validator.__get_pydantic_core_schema__
        self.__get_pydantic_json_schema__ = schema.__get_pydantic_json_schema__


def to_number(value: object, low: float, high: float, whole: bool = False) -> int | float:
    number = parse_number(plain_spaces(value)) if isinstance(value, str) else None
    if number is None or (whole and not isinstance(number, int)):
        raise ValueError(f"must be a {'whole ' if whole else ''}number, not {described(value)}.")
    # As written: the float 0.001 is a hair above the 0.001 that was typed.
    if not Decimal(str(low)) <= number <= Decimal(str(high)):
        limit = "is past the limit" if number > low else "is too low"
        raise ValueError(f"{limit}: it must be from {low:,} to {high:,}, not {described(value)}.")
    return number if isinstance(number, int) else float(number)


def whole(low: int, high: int) -> Any:
    schema = {"type": "integer", "minimum": low, "maximum": high}
    return converted(lambda value: to_number(value, low, high, whole=True), schema)


def number(low: float, high: float) -> Any:
    schema = {"type": "number", "minimum": low, "maximum": high}
    return converted(lambda value: to_number(value, low, high), schema)


def squeezed(name: str) -> str:
    """A name without its letter case, spaces, hyphens and underscores."""
    return "".join(letter for letter in name.casefold() if letter not in " -_\u00a0")


def to_choice(value: object, choices: Mapping[str, str]) -> str:
    """The meaning of one of the spellings in `choices`."""
    for spelling, meaning in choices.items():
        if isinstance(value, str) and squeezed(value) == squeezed(spelling):
            return meaning
    remedy = suggestion(str(value), dict.fromkeys(choices.values()))
    raise ValueError(f"cannot be {described(value)}. {remedy}")


def one_of(*choices: str) -> Any:
    spellings = {choice: choice for choice in choices}
    return converted(lambda value: to_choice(value, spellings), {"enum": list(choices)})


def some_of(*choices: str) -> Any:
    """One of the choices or a list of them, as a tuple."""

    def convert(value: object) -> tuple[str, ...]:
        items = value if isinstance(value, list) and value else [value]
        return tuple(to_choice(item, {choice: choice for choice in choices}) for item in items)

    one = {"enum": list(choices)}
    return converted(convert, {"anyOf": [one, {"type": "array", "items": one}]})


def wholes(form: str, low: int, high: int, *lengths: int) -> Any:
    """A short list of whole numbers, such as `[row, col]`, as a tuple."""

    def convert(value: object) -> tuple[float, ...]:
        if not isinstance(value, list) or len(value) not in lengths:
            raise ValueError(f"must have the form {form}.")
        return tuple(to_number(item, low, high, whole=True) for item in value)

    bounds = {"minItems": min(lengths), "maxItems": max(lengths)}
    return converted(convert, {"type": "array", "items": {"type": "integer"}, **bounds})


def _to_flag(value: object) -> bool:
    if isinstance(value, str) and value.lower() in TRUTHS:
        return TRUTHS[value.lower()]
    raise ValueError(f"must be true or false, not {described(value)}.")


def _to_text(value: object) -> str:
    if isinstance(value, str):
        return value
    raise ValueError(f"must be text, not {described(value)}. Put quotes around it.")


Flag = Annotated[bool, converted(_to_flag, {"type": "boolean"})]
Text = Annotated[str, converted(_to_text, {"type": ["string", "number", "boolean"]})]
Seed = Annotated[int, whole(-(2**63), 2**63 - 1)]
# The grid reader takes these from their nodes, where each row still has its line.
TypedGrid = Annotated[
    object, converted(lambda value: True, {"type": ["string", "array", "number"]})
]
# A bare `random:` and `random: true` ask for every default, as `random: {}` does.
BARE = ("", "true", "yes", "on")
BARE_MEANS_DEFAULTS = BeforeValidator(
    lambda value: {} if isinstance(value, str) and value.lower() in BARE else value
)
