"""Results for other programs: a workbook, gene sets and networks."""

import re
from pathlib import Path

import networkx as nx
from xlsxwriter import Workbook

from diffcoexpress.report.listings import Listing, member_table, without_links
from diffcoexpress.report.results import Results
from diffcoexpress.report.subjects import Subject

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def write_workbook(
    path: str, results: Results, tables: dict[str, Listing], modules: list[Subject], groups: list[Subject]
) -> None:
    sheets = {name: without_links(table, modules + groups) for name, table in tables.items()}
    for module in sorted(modules, key=lambda module: module.facts["module"]):
        sheets[f"{module.title} {module.facts['colour']}"] = member_table(results, module)
    with Workbook(path, {"nan_inf_to_errors": True}) as book:
        # With the text format, Excel leaves SEPT2 alone even when its cell is edited.
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, (heading, cells) in enumerate(table.items()):
                widest = max(len(cell) for cell in (heading, *cells[:200]) if isinstance(cell, str))
                sheet.set_column(column, column, min(max(widest + 3, 10), 60))
                sheet.write_string(0, column, heading, bold)
                for row, cell in enumerate(cells, start=1):
                    if isinstance(cell, str):
                        sheet.write_string(row, column, cell, text)
                    elif cell is not None:
                        sheet.write_number(row, column, cell)


def write_gmt(path: str, subjects: list[Subject]) -> None:
    """A feature without a gene goes by its own name."""
    with Path(path).open("w", encoding="utf-8") as file:
        for subject in subjects:
            about = subject.title + (", significant" if subject.significant else "")
            cells = [subject.slug, about, *dict.fromkeys(subject.members["label"].tolist())]
            print(*(" ".join(cell.split()) for cell in cells), sep="\t", file=file)


def write_networks(folder: Path, modules: list[Subject], groups: list[Subject]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    networks = {subject.slug: _network(subject) for subject in modules + groups}
    if modules:
        networks["modules"] = nx.compose_all(networks[module.slug] for module in modules)
    for name, network in networks.items():
        nx.write_graphml_xml(network, folder / f"{name}.graphml", named_key_ids=True, prettyprint=False)


def _network(subject: Subject) -> nx.Graph:
    """Cytoscape labels a node with its `name`."""
    network = nx.Graph()
    first, second = map(_for_xml, subject.contrast)
    for pair in subject.pairs.iloc[: subject.changed].to_dict("records"):
        ends = {end: _for_xml(pair[f"feature_{end}"]) for end in "ab"}
        for end, module in (("a", "module"), ("b", "partner")):
            network.add_node(ends[end], name=_for_xml(pair[f"label_{end}"]), feature=ends[end])
            if module in pair:
                network.nodes[ends[end]]["module"] = pair[module]
        r_a, r_b = pair["r_a"], pair["r_b"]
        network.add_edge(
            *ends.values(), condition_a=first, condition_b=second, r_a=r_a, r_b=r_b, change=r_a - r_b
        )
    return network


def _for_xml(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)
