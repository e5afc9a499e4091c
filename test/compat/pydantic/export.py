"""Writes schemas.json beside this file: a model and several edits of it, as pydantic exports them."""

import enum
import json
from pathlib import Path
from typing import Annotated, Literal, Optional, Union

from pydantic import BaseModel, Field, create_model


class Card(BaseModel):
    kind: Literal["card"]
    last4: str


class Transfer(BaseModel):
    kind: Literal["transfer"]
    iban: str


class Cash(BaseModel):
    kind: Literal["cash"]


def priority(*values):
    return (Optional[enum.Enum("Priority", {value: value for value in values}, type=str)], None)


def payment(*branches):
    return (Annotated[Union[branches], Field(discriminator="kind")], ...)


def order(**edits):
    fields = {
        "note": (Optional[str], None),
        "priority": priority("low", "high"),
        "payment": payment(Card, Transfer),
        "timeout": (int, Field(30, json_schema_extra={"x-unit": "s"})),
    } | edits
    return create_model("Order", **{name: field for name, field in fields.items() if field}).model_json_schema()


schemas = {
    "base": order(),
    "optional field added": order(coupon=(Optional[int], None)),
    "no longer nullable": order(note=(str, "")),
    "bound within a nullable": order(note=(Optional[str], Field(None, max_length=9))),
    "enum value removed": order(priority=priority("high", "urgent")),
    "branch added": order(payment=payment(Card, Transfer, Cash)),
    "field added to a branch": order(payment=payment(create_model("Card", __base__=Card, iban=(Optional[str], None)), Transfer)),
    "field renamed": order(note=None, comment=(Optional[str], None)),
    "model renamed": order(payment=payment(create_model("CreditCard", __base__=Card), Transfer)),
    "unit changed": order(timeout=(int, Field(30, json_schema_extra={"x-unit": "ms"}))),
}
Path(__file__).with_name("schemas.json").write_text(json.dumps(schemas) + "\n")
