"""Serves a Python target over the line protocol, so that it can crash or hang on its own."""

import faulthandler
import json
import os
import sys
from collections import Counter
from typing import Any

from stochcheck import targets
from stochcheck.adapter import Offer, operation_named
from stochcheck.errors import UsageError
from stochcheck.properties.judging.outcome import Declined, Failed, Wrong
from stochcheck.remote import wire
from stochcheck.trial.bridge import Bridge


def serve(target: str) -> None:
    """Answer requests until standard input ends."""
    # The protocol keeps the real pipes. What the user's code prints goes to standard error.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable()
    bridges: dict[tuple[str, str], Bridge] = {}
    for line in requests:
        request = json.loads(line)
        if "protocol" in request:
            reply = _greet(target, bridges)
        else:
            reply = {"id": request["id"], **_answer(request, bridges)}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _greet(target: str, bridges: dict[tuple[str, str], Bridge]) -> dict[str, Any]:
    before = set(sys.modules)
    try:
        offers = targets.load(target)
    except UsageError as error:
        return {"protocol": wire.PROTOCOL, "error": str(error)}
    for offer, variant in zip(offers, _variants(offers), strict=True):
        bridges[offer.operation, variant] = Bridge(offer)
    imported = (name for name in set(sys.modules) - before if name.isidentifier())
    versions = {
        name: vars(sys.modules[name]).get("__version__")
        for name in sorted(set(imported) - sys.stdlib_module_names)
        if not name.startswith("_") and hasattr(sys.modules[name], "__dict__")
    }
    return {
        "protocol": wire.PROTOCOL,
        "operations": [
            {"name": name, "variant": variant, "precision": bridge.offer.precision}
            for (name, variant), bridge in bridges.items()
        ],
        "versions": {name: text for name, text in versions.items() if isinstance(text, str)},
    }


def _variants(offers: list[Offer]) -> list[str]:
    """Nothing for an operation's only implementation, and for several, their functions' names."""
    offered, variants = Counter(offer.operation for offer in offers), list[tuple[str, str]]()
    for position, offer in enumerate(offers, start=1):
        name = getattr(offer.function, "__name__", "") if offered[offer.operation] > 1 else ""
        taken = (offer.operation, name) in variants
        variants.append((offer.operation, f"{name}-{position}" if taken else name))
    return [name for _, name in variants]


def _answer(request: dict[str, Any], bridges: dict[tuple[str, str], Bridge]) -> dict[str, Any]:
    values = {fields["name"]: wire.decode(fields) for fields in request["arguments"]}
    if request["operation"] == "echo":
        return {"value": [wire.encode(value) for value in values.values()]}
    operation = operation_named(request["operation"])
    try:
        parts = bridges[operation.name, request.get("variant", "")](operation.arguments(values))
    except Declined:
        return {"decline": "outside its domain"}
    except Wrong as trouble:
        return {"wrong": str(trouble)}
    except Failed as trouble:
        return {"error": str(trouble).removeprefix("it raised ")}
    encoded = [wire.encode(part) for part in parts]
    return {"value": encoded if operation.form.is_list else encoded[0]}


if __name__ == "__main__":
    serve(sys.argv[1])
