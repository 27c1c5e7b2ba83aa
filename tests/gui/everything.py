"""A small project with every kind of input and result, made as a user would make it."""

from pathlib import Path

import numpy as np

from motifstudio.analyses.common.dataset import Dataset
from motifstudio.project.address import Address

TESTS = Path(__file__).parent.parent
CASES, EXAMPLES = TESTS / "cases", TESTS.parent / "resources" / "examples"


def dna(length, seed):
    return "".join(np.random.default_rng(seed).choice(list("ACGT"), length))


def named(app, name):
    return next(item for item in app.workspace.document.items if item.name == name)


def go_to(app, name, motif=None):
    app.visit(Address(named(app, name).key, motif))


def make_everything(app):
    app.drop(CASES / "classic_gibbs.txt", CASES / "17_reverse.jaspar", CASES / "03_softmasked.fa")
    go_to(app, "classic_gibbs.txt", 0)
    app.click_row(app.view.site_list, 0)
    app.paste("sequence\tcount\nACGUAC\t900\nACGUUC\t3\nUCGUAC\t1\n")
    app.paste("".join(f"><b>{i}</b> é\n{dna(60, i)}\n" for i in range(120)))

    app.drop(EXAMPLES / "weird.txt")
    app.run("Build HMM…")
    app.settle()
    app.run("Search with HMM…")
    app.settle()
    go_to(app, "weird.txt")
    app.run("Compare models…")
    app.settle()
    app.command("Scan…")
    app.choose("Motifs", "weird.txt, with dependence")
    app.submit()

    app.paste(f">chr\n{dna(900, 1)}{dna(900, 1)[200:500]}{dna(300, 2)}\n")
    app.paste("".join(f"chr\t{10 * i}\t{10 * i + 8}\tpart {i}\n" for i in range(110)))
    app.run("Add as features…")
    app.settle()
    assert isinstance(app.workspace.item.content, Dataset)
    app.command("Compare models…")
    app.choose("Context", "Pasted text 2")
    app.submit()

    changes = (f"chr:{at + 1} {base}>TT\n" for at, base in enumerate(dna(900, 1)[:110]))
    app.paste("".join(changes) + "chr:9000 A>G <b>\n")
    app.command("Score variants…")
    app.dialog.form.editors["p_value"].write(0.01)
    app.submit()

    app.drop(EXAMPLES / "crp_promoters.fa")
    app.command("Align…")
    app.choose("Against", "Each other")
    app.submit()
    app.command("Find motifs…")
    app.choose("Control set", "Pasted text 2")
    app.dialog.form.editors["seed"].write(7)
    app.submit()
    motif = app.view.report.name
    app.command("Refine with indels")
    app.settle()
    go_to(app, "Search 1", 0)
    app.command("Scan…")
    app.choose("Motifs", f"{motif}, with dependence")
    app.submit()
    app.click_row(app.view.site_list, 2)
    app.command("Add to page")
    assert not app.errors


def every_view(app):
    """Visits each, and yields its place with the view."""
    for address in list(app.window.sidebar.entries):
        app.workspace.go(address)
        app.settle()
        for index in range(app.page.tabs.count()):
            app.page.tabs.setCurrentIndex(index)
            app.settle()
            yield (address, app.view.title), app.view
