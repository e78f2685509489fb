from dataclasses import replace

import numpy as np

from scripts.harness.wiki import article
from skimlight import look_up
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex
from skimlight.models.scorer import load_network

# Each article's lead, and a sentence that means it.
SENSES = {
    "Crane": ("A crane is a tall wading bird that nests in marshes.", "A crane preened its feathers."),
    "Crane (machine)": ("A crane is a machine that lifts heavy loads.", "The crane hoisted steel girders."),
    "Bass": ("Bass are fish of lakes and coastal seas.", "The angler hooked a bass in the river."),
    "Bass (voice)": ("A bass is the lowest male singing voice.", "The choir needs a bass for the opera."),
    "Cell": ("A cell is the smallest unit of a living organism.", "Each cell copies its DNA."),
    "Cell (prison)": ("A cell is a locked room for a prisoner.", "Guards led the convict to his cell."),
    "Cell (battery)": ("A cell makes electric current from chemicals.", "The cell gave a low voltage."),
    "Python (snake)": ("A python is a large snake that crushes its prey.", "The python swallowed a rat."),
    "Python (language)": ("Python is a programming language.", "She debugged the software in Python."),
    "Mole": ("A mole is a small mammal that digs tunnels.", "A mole burrowed under the lawn."),
    "Mole (unit)": ("The mole measures a chemical substance.", "Dissolve one mole of sodium chloride."),
    "Mole (spy)": ("A mole is a spy inside an intelligence service.", "The mole gave secrets to the KGB."),
    "Organ (anatomy)": ("An organ is a part of the body, made of tissues.", "The liver is a vital organ."),
    "Organ (music)": ("An organ is a keyboard instrument with pipes.", "Bach played hymns on the organ."),
    "Root (botany)": ("A root anchors a plant and takes up water.", "The oak sent a root into the soil."),
    "Root (algebra)": ("A root is a solution of an equation.", "This polynomial has one real root."),
}
LONGER = {"Python (snake)", "Organ (music)", "Root (algebra)", "Mole (unit)"}
HIDDEN = [
    "Crane (machine)",
    "Bass (voice)",
    "Cell (prison)",
    "Python (snake)",
    "Mole (unit)",
    "Root (algebra)",
]
FEWEST_FIRST, FEWEST_SILENT = 14, 5


def firsts(folder, hidden=()):
    """For each sentence, the first result."""
    folder.mkdir(exist_ok=True)
    kept = {title: lead for title, (lead, _) in SENSES.items() if title not in hidden}
    write_index(
        [article(t, *[lead] * (3 if t in LONGER else 1)) for t, lead in kept.items()], folder, "senses"
    )
    index = LocalIndex(folder)
    answers = {t: look_up(t.split()[0].lower(), context=c, knowledge=index) for t, (_, c) in SENSES.items()}
    return {title: found.results[0] for title, found in answers.items()}


def test_the_context_picks_the_sense(tmp_path):
    """Neither a plain title nor a longer article may outweigh it."""
    assert right(firsts(tmp_path)) >= FEWEST_FIRST


def test_with_the_right_article_hidden_no_namesake_fits(tmp_path):
    assert silent(firsts(tmp_path, HIDDEN)) >= FEWEST_SILENT


def test_shuffled_weights_fall_below_the_floor(tmp_path, monkeypatch):
    """On average, as one shuffle can rank so few senses well by luck."""
    network, scores = load_network("lookup"), []
    for seed in range(3):
        shuffled = replace(network, hidden=np.random.default_rng(seed).permutation(network.hidden))
        monkeypatch.setattr("skimlight.lookup.grounds.load_network", lambda _name, given=shuffled: given)
        scores.append(right(firsts(tmp_path / str(seed))))
    assert np.mean(scores) < FEWEST_FIRST


def right(shown):
    return sum(first.title == title for title, first in shown.items())


def silent(shown):
    return sum(not shown[title].fits for title in HIDDEN)
