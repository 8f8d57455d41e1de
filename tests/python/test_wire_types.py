"""The classes of `schnapps.reports` and the codes of `schnapps.errors`, against the OpenAPI document."""

import json
import re
import types
import typing

import pytest
from harness import ROOT

import schnapps
from schnapps import errors, reports

DOCUMENT_TEXT = (ROOT / "openapi/openapi.json").read_text()
SCHEMAS = json.loads(DOCUMENT_TEXT)["components"]["schemas"]

SCHEMA_OF = {"GameState": "Game", "MatchRecord": "Record", "ViewReport": "View", "WarningReport": "PositionWarning"}
# An `Analysis` is a list, and a `Play` has only those keys of a request that a puzzle sends.
NEVER_SENT = {"Report", "Outcome", "Analysis", "Play"}
# A `Deal` and a `View` use this class too, and a `Deal` names players by seat.
ALSO = {("Trick", "leader"): {"integer"}, ("Trick", "winner"): {"integer"}}
PLAIN = {int: "integer", float: "number", bool: "boolean", str: "string", type(None): "null"}


def annotated(kind):
    """What an annotation allows, as a set of alternatives."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind == reports.Rules:
        return {"Rules"}
    if origin in (typing.Union, types.UnionType):
        return set().union(*map(annotated, arguments))
    if origin is typing.Literal:
        return {json.dumps(value) for value in arguments}
    if origin is list:
        return {f"list of {item}" for item in annotated(arguments[0])}
    if origin is dict:
        return {"object"}
    return {PLAIN.get(kind) or SCHEMA_OF.get(kind.__name__, kind.__name__)}


def described(schema, literal):
    """The same for a schema. An enumeration counts as its plain type, unless the annotation is `literal`."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        has_class = name in ("Card", "Action", "Rules", "Event") or "properties" in SCHEMAS[name]
        return {name} if has_class else described(SCHEMAS[name], literal)
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return set().union(*(described(choice, literal) for choice in choices))
    if literal and "enum" in schema:
        return {json.dumps(value) for value in schema["enum"]}
    kinds = {schema["type"]} if isinstance(schema["type"], str) else set(schema["type"])
    items = {f"list of {item}" for item in described(schema["items"], literal)} if "array" in kinds else set()
    return kinds - {"array"} | items


def differences(cls, schemas):
    """The keys whose annotations do not say what the schemas together say."""
    hints = {key: annotated(kind) for key, kind in typing.get_type_hints(cls).items()}
    sent = {}
    for schema in schemas:
        for key, value in schema["properties"].items():
            literal = any(each.startswith('"') for each in hints.get(key, ()))
            sent.setdefault(key, set(ALSO.get((cls.__name__, key), ()))).update(described(value, literal))
    return {
        key: (hints.get(key), sent.get(key)) for key in hints.keys() | sent.keys() if hints.get(key) != sent.get(key)
    }


def event_schemas():
    return [schema for name, schema in SCHEMAS.items() if re.fullmatch(r"\w+Event", name)]


@pytest.mark.parametrize("name", sorted(set(reports.__all__) - NEVER_SENT))
def test_a_report_has_the_keys_and_types_of_its_schema(name):
    schemas = event_schemas() if name == "Event" else [SCHEMAS[SCHEMA_OF.get(name, name)]]
    assert differences(getattr(reports, name), schemas) == {}


def test_every_event_type_is_in_the_docstring():
    sent = {name for schema in event_schemas() for name in schema["properties"]["type"].get("enum", ())}
    assert set(re.findall(r"`(\w+)`", reports.Event.__doc__)) - {"type"} == sent


@pytest.mark.parametrize(
    ("key", "schema"),
    [
        ("you", {"type": ["integer", "null"]}),
        ("you", {"type": "number"}),
        ("you", {"type": "array", "items": {"type": "integer"}}),
        ("nobody", {"type": "integer"}),
    ],
)
def test_a_difference_is_seen(key, schema):
    changed = {"properties": SCHEMAS["BySide"]["properties"] | {key: schema}}
    assert list(differences(reports.BySide, [changed])) == [key]


def test_the_codes_are_the_documents():
    documented = set(re.findall(r"- `(\w+)`:", DOCUMENT_TEXT))
    own = {getattr(errors, name).code for name in errors.__all__} | errors._BY_CODE.keys()
    assert own - documented == {None, "bad_notation", "bot_failed"}, "only a local call raises these"
    # What a game itself refuses is a GameError, here as on a server.
    conflicts = {
        code
        for path in json.loads(DOCUMENT_TEXT)["paths"].values()
        for operation in path.values()
        for code in re.findall(r"- `(\w+)`:", operation["responses"].get("409", {}).get("description", ""))
    }
    assert {"game_finished", "nothing_to_undo"} <= conflicts
    assert [code for code in conflicts if not issubclass(errors._BY_CODE.get(code, Exception), errors.GameError)] == []


@pytest.mark.parametrize(
    ("call", "cls"),
    [
        (lambda: schnapps.Card("ZZ"), errors.NotationError),
        (lambda: schnapps.Card(20), errors.NotationError),
        (lambda: schnapps.Deal(-1), errors.InvalidError),
        (lambda: schnapps.arena("random", "random", deals=2, matches=2), errors.InvalidError),
        (lambda: (deal := schnapps.Deal(1)).play(deal.hand(1)[0]), errors.IllegalActionError),
    ],
)
def test_an_error_has_the_code_of_its_class(call, cls):
    with pytest.raises(cls) as raised:
        call()
    assert (type(raised.value), raised.value.code) == (cls, cls.code)
