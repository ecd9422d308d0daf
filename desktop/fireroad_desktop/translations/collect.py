"""Collecting the sentences from the source. Qt's lupdate would split them up by class."""

import ast
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree as xml

from fireroad_desktop.language import CONTEXT

PACKAGES = ("fireroad", "fireroad_export", "fireroad_desktop")


def sentences() -> list[str]:
    """The first argument of every `say` and `noted`."""
    sources = (x for name in PACKAGES for x in sorted(Path(str(files(name))).rglob("*.py")))
    found = []
    for node in (node for source in sources for node in ast.walk(ast.parse(source.read_bytes()))):
        match node:
            case ast.Call(ast.Name("say" | "noted"), [ast.Constant(str(sentence))]):
                found.append(sentence)
    return list(dict.fromkeys(found))


def update(file: Path) -> None:
    """English keeps only what it rewords: sentences that name a command's options."""
    tree = xml.parse(file)
    known = {x.findtext("source"): x.findtext("translation") for x in tree.iter("message")}
    root = tree.getroot()
    del root[:]
    context = xml.SubElement(root, "context")
    xml.SubElement(context, "name").text = CONTEXT
    for sentence in sentences():
        if known.get(sentence) or file.stem != "en":
            message = xml.SubElement(context, "message")
            xml.SubElement(message, "source").text = sentence
            state = {} if known.get(sentence) else {"type": "unfinished"}
            xml.SubElement(message, "translation", state).text = known.get(sentence)
    xml.indent(tree, "")
    tree.write(file, "utf-8", xml_declaration=True)
