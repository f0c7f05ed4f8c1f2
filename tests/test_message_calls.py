"""Every message in the product's source can be found, and is given its values."""

import ast
import collections
import re

import jinja2
import pytest

from creator_core._language.extraction import found_in
from creator_core._message import PLACEHOLDER

TEXTS = {"tr": 1, "trNodes": 1, "trn": 2, "trc": 2}
CALL = re.compile(rf"(?<![\w$])(?<!function )({'|'.join(TEXTS)})\(")
STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
TOKEN = re.compile(rf"{STRING}|`(?:[^`\\]|\\.)*`|//.*|(?s:.)")
UNSEEN = None


def parts(code, start):
    """What the commas divide, within the bracket that opens just before `start`."""
    found, depth = [""], 0
    for token in (each[0] for each in TOKEN.finditer(code, start)):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if depth < 0:
            break
        if token == "," and not depth:
            found.append("")
        elif not token.startswith("//"):
            found[-1] += token
    return [each.strip() for each in found if each.strip()]


def script_calls(code):
    for call in CALL.finditer(code):
        name, arguments = call[1], parts(code, call.end())
        texts = [
            ast.literal_eval(it) for it in arguments[: TEXTS[name]] if re.fullmatch(STRING, it)
        ]
        values = "".join(arguments[TEXTS[name] + (name == "trn") :]) or "{}"
        keys = [it.partition(":")[0].strip('"') for it in parts(values, 1)]
        is_seen = values.startswith("{") and not any(it.startswith(("...", "[")) for it in keys)
        yield name, texts, keys if is_seen else UNSEEN


def template_calls(code):
    for call in jinja2.Environment().parse(code).find_all(jinja2.nodes.Call):
        if (name := getattr(call.node, "name", "")) in TEXTS:
            texts = [it.value for it in call.args[: TEXTS[name]] if hasattr(it, "value")]
            yield name, texts, UNSEEN if call.dyn_kwargs else [it.key for it in call.kwargs]


def python_calls(code):
    nodes = list(ast.walk(ast.parse(code)))
    in_tables = {part for node in nodes if isinstance(node, ast.Dict) for part in ast.walk(node)}
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        # Python may also make a message of what a data file holds.
        if name in TEXTS and not isinstance(call.args[TEXTS[name] - 1], ast.Name | ast.Subscript):
            literals = call.args[: TEXTS[name]]
            if not any(isinstance(it, ast.Call | ast.Attribute) for it in literals):
                keys = [it.arg for it in call.keywords]
                texts = [it.value for it in literals if isinstance(it, ast.Constant)]
                is_filled_later = not keys and (call in in_tables or ".with_values(" in code)
                yield name, texts, UNSEEN if None in keys or is_filled_later else keys


def faults(path):
    read = {".js": script_calls, ".html": template_calls, ".py": python_calls}.get(path.suffix)
    if not (read and CALL.search(code := path.read_text(encoding="utf-8"))):
        return
    extracted = None if read is python_calls else {found.source for found in found_in(path)}
    for name, texts, keys in read(code):
        said = texts[name == "trc" :]
        if len(texts) < TEXTS[name] or (extracted is not None and said[0] not in extracted):
            yield f"{path.name}: a call of {name} cannot be extracted: {texts}"
        elif keys is not UNSEEN:
            given = {*keys, *["count"] * (name == "trn")}
            for value in PLACEHOLDER.finditer(" ".join(said)):
                # A script's values have no styles.
                if value[1] not in given or (value[2] and read is script_calls):
                    yield f"{path.name}: {said[0]!r} is not given {value[0]}"


@pytest.fixture
def packages(root):
    return [root / "creator_core/src/creator_core", *root.glob("plugins/*/src/creator_*")]


@pytest.mark.slow
def test_every_call_can_be_extracted_and_gives_its_values(packages):
    assert [fault for each in packages for path in each.rglob("*") for fault in faults(path)] == []


@pytest.mark.slow
def test_no_singular_has_two_plurals(packages):
    plurals = collections.defaultdict(set)
    for found in (found for each in packages for found in found_in(each) if found.plural):
        plurals[found.source].add(found.plural)
    assert plurals
    assert {one: many for one, many in plurals.items() if len(many) > 1} == {}


@pytest.mark.parametrize(
    ("name", "code", "count"),
    [
        ("a.js", 'tr("{a} {b}", { a: f(1, ")"), b }); trn("x", "{count} {c}", n, { ...rest })', 0),
        ("a.js", 'tr(`a`); tr("a" + b); tr(it ? "a" : "b"); trn("a", many, 2)', 4),
        ("a.js", 'tr("{a}"); trc("c", "{a}", { b: { a } }); tr("{n:,}", { n })', 3),
        ("a.html", '{{ tr("{a}", a=1) }} {{ tr(name) }} {{ tr("a" "b") }} {{ tr("{a}") }}', 3),
        ("a.py", 'tr(text); tr("{a}", **more); tr(f"{a}"); cc.trn("a", "{count} {b}", 2)', 2),
    ],
)
def test_a_faulty_call_is_noticed(tmp_path, name, code, count):
    (tmp_path / name).write_text(code)
    assert len(list(faults(tmp_path / name))) == count
