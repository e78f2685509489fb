"""Small encyclopedias for lookup, full of namesakes."""

from functools import cache

from scripts.harness.wiki import ARTICLES, article
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex
from skimlight.languages.registry import language_of

BUILDER = "someone who puts up houses and bridges under contract"
ENGLISH = [
    *ARTICLES,
    article("Anchor (band)", "Anchor is a Swedish rock band. Anchor has made four albums."),
    article("Harvest", "Harvest is a 1967 American film about farmers who bring in their wheat."),
    article("Chess", "Chess is a board game for two. People have played chess for centuries."),
    article(
        "Marie Curie", "Marie Curie (1867 – 1934) was a physicist. Curie found radium and studied radiation."
    ),
    article("The Kinks", "The Kinks were an English rock band. The Kinks toured and recorded many songs."),
    article("F Sharp (programming language)", "F# is a programming language. F# code runs on .NET."),
    article(".NET Framework", "The .NET Framework is software that runs programs. Many languages use .NET."),
    article("Kink", "A kink is a twist in a rope."),
    article("Net", "A net is a mesh of cords that catches fish."),
    article("Calf", "A calf is a young cow."),
    article("Pacifism", "Pacifism is the belief that war is wrong. A pacifist will not fight."),
    article("New Zealand", "New Zealand (N.Z. or NZ), also known as Aotearoa, is a country of islands."),
    article("Tucson, Arizona", "Tucson is a city in the desert of Arizona."),
    article("Red dwarf", "A red dwarf is a small, cool star."),
    article("Great Frost (Ireland)", "The Great Frost was a winter of 1740 in which rivers froze."),
    article("Heron (satellite)", "The launch was a project of two space agencies. A rocket carried it."),
    article("Sail plan", "A sail plan shows the masts and rigging of a ship."),
    article(
        "Economy of Ostria", "The Republic of Ostria is a small country that trades with its neighbours."
    ),
    article("9th Foot (Mounted Rifles)", "The 9th Foot (Mounted Rifles) was a regiment. It fought in a war."),
    article("Stubb", "Stubb is a market town on a river. People have lived in Stubb for centuries."),
    article("Tarn and Isolde", "Tarn and Isolde is a tragedy of two lovers. Tarn loves Isolde and dies."),
    article("Siege of Velmar", "The Siege of Velmar was a battle in which an army took the town of Velmar."),
    article("1984 Harbour Cup", "The 1984 Harbour Cup was a tennis tournament. The Harbour Cup is on grass."),
    article("Ostrian language", "Ostrian is a language of the hills. Herders speak Ostrian."),
    article("Nora Quill (singer)", "Nora Quill (born 1970) is an Irish singer who lives in Cork."),
    article(
        "Nora Quill (album)", "Nora Quill is the first album by Nora Quill. Its songs topped the charts."
    ),
    article("Molly Brandt", 'Mary Ann "Molly" Brandt (born 1950) is an actress in films and on the stage.'),
    article("Raid on Kell", "The raid began at dawn. Its leader, Otto Varn, was a general of the army."),
    article("1902 Kell flood", "The 1902 Kell flood, or Great Drowning, was a flood of the Kell river."),
    article("Category:Lakes", "These pages are about lakes."),
    article("Crane", "A crane is a tall wading bird with long legs that nests in marshes and eats frogs."),
    article("Crane (machine)", "A crane is a machine that lifts steel and heavy loads on building sites."),
    article("Constructor", f"A constructor is {BUILDER}."),
]
OTHERS = {
    "de": {
        "Gletscher": "Ein Gletscher ist eine Masse aus Eis, die langsam ins Tal fließt.",
        "Bank (Geldinstitut)": "Eine Bank ist ein Unternehmen, das Kredite gegen Zinsen vergibt.",
        "Bank (Möbel)": "Eine Bank ist ein Sitzmöbel aus Holz, das oft im Park oder Garten steht.",
        "Ernte (Film)": "Ernte ist ein deutscher Spielfilm von 1967. Regie führte ein Wiener.",
    },
    "pt": {
        "História da África": "A história da África começa com os primeiros povos do continente.",
        "Ana Reis": "Ana Reis (Lisboa, 3 de maio de 1901 — Porto, 1970) foi uma pintora. Viveu em Lisboa.",
        "Rui Sá": "Rui Sá (Braga, — Faro, ) foi um poeta. Viveu e escreveu em Braga.",
        "Governo de Angola": "Angola é uma república, e o seu presidente nomeia os ministros.",
    },
    "fr": {"Oxygène": "L'oxygène est un élément chimique présent dans l'air."},
    "pl": {"Lodowiec": "Lodowiec – wolno płynąca masa lodu, która powstaje ze śniegu w górach."},
    "ru": {"Морена": "Морена — гряда из обломков горных пород, которую оставляет ледник."},
    "zh": {
        "冰川": "冰川是在高山上由积雪形成并缓慢移动的巨大冰体。冰川侵蚀山谷。",
        "激光": "激光是一束光，用在-{zh-cn:打印机; zh-tw:印表機; }-里。",
    },
    "ja": {"氷河": "氷河（ひょうが）は、山の雪が固まって流れる氷の塊である。氷河は谷を削る。"},
}


def encyclopedia(code, tmp_path_factory):
    """Index one language's articles, once a session."""
    return _indexed(code, tmp_path_factory.getbasetemp() / f"encyclopedia-{code}")


@cache
def _indexed(code, folder):
    folder.mkdir()
    articles = ENGLISH if code == "en" else [article(*pair) for pair in OTHERS[code].items()]
    write_index(articles, folder, code, language_of(code))
    return LocalIndex(folder)
