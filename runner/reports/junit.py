"""A report as JUnit XML: one test case per operation and family, or per theorem."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from stochcheck.reports import text
from stochcheck.reports.document import Document


def render(document: Document) -> str:
    """The XML. A known failure is a skipped case, and too few judged cases are an error."""
    root = Element("testsuites", name="stochcheck")
    if document["statements"]:
        suite = _suite(root, "theorems", document)
        for statement in document["statements"]:
            case = SubElement(suite, "testcase", classname=statement["kind"], name=statement["id"])
            if statement["status"] == "failed":
                SubElement(case, "failure", message=statement["statement"]).text = statement[
                    "problem"
                ]
    for operation in document["operations"]:
        suite = _suite(root, operation["label"], document)
        for family in operation["families"]:
            _family(suite, operation, family, document)
    for element in (*root, root):
        for key, tag in _TOTALS.items():
            element.set(key, str(len(element.findall(f".//{tag}"))))
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def _suite(root: Element, name: str, document: Document) -> Element:
    suite = SubElement(root, "testsuite", name=name)
    properties = SubElement(suite, "properties")
    recorded = {"seed": document["seed"], "profile": document["profile"], **document["versions"]}
    for key, value in recorded.items():
        SubElement(properties, "property", name=key, value=str(value))
    return suite


def _family(suite: Element, operation: Document, family: Document, document: Document) -> None:
    label, name = operation["label"], family["name"]
    case = SubElement(suite, "testcase", classname=label, name=name)
    found = [f for f in document["findings"] if (f["label"], f["family"]) == (label, name)]
    fixed = {(entry["operation"], entry["family"]) for entry in document["fixed"]}
    if family["status"] == "failed":
        failure = SubElement(case, "failure", message=found[0]["problem"], type=found[0]["verdict"])
        failure.text = "\n\n".join(map(text.finding, found))
    elif document["strict"] and (operation["operation"], name) in fixed:
        SubElement(case, "failure", message=text.fixed_notice(label, name))
    elif not operation["enough"] and not family["stress"]:
        SubElement(case, "error", message=text.TOO_FEW)
    elif family["status"] == "known":
        SubElement(case, "skipped", message=f"known failure: {found[0]['known']}")
    elif not family["counts"]["judged"]:
        SubElement(case, "skipped", message=family["status"])
    SubElement(case, "system-out").text = text.tally(family["counts"])
