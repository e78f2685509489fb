from harness.wiki import article
from skimlight import look_up
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex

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


def test_the_context_picks_the_sense(tmp_path):
    """Neither a plain title nor a longer article may outweigh it."""
    articles = [
        article(title, *[lead] * (3 if title in LONGER else 1)) for title, (lead, _) in SENSES.items()
    ]
    write_index(articles, tmp_path, "senses")
    index = LocalIndex(tmp_path)
    right = [
        look_up(title.split()[0].lower(), context=context, knowledge=index).results[0].title == title
        for title, (_, context) in SENSES.items()
    ]
    assert sum(right) >= 13
