"""Indexes and known terms store these keys. To change one takes a new `keying`, and a migration."""

import pytest

from skimlight.languages.registry import NAMES, language_of
from skimlight.text.sentences import sentence_starts
from skimlight.text.tokens import tokenize

ONE_TERM = """
de: neuronales Netz, neuronalen Netzen, Neuronale Netze, neuronaler Netze | Haus, Häuser, Häusern, Hauses
de: Ergebnis, Ergebnisse, Ergebnissen | Lehrerin, Lehrerinnen | Kind, Kinder, Kindern
de: Lehrer, Lehrers | Zelle, Zellen
fr: réseau social, réseaux sociaux | cheval, chevaux | œuvre, oeuvres | loi, lois | jeu, jeux
es: red neuronal, redes neuronales | luz, luces | canción, canciones | clase, clases | país, países
es: mes, meses | voz, voces
es: imagen, imágenes | interés, intereses | ley, leyes | base, bases | ácido, ácidos | gas, gases | ion, iones
pt: ação, ações | animal, animais | homem, homens | cor, cores | país, países | papel, papéis | base, bases
it: rete neurale, reti neurali | banca, banche | studio, studi | uomo, uomini
nl: paard, paarden | huis, huizen | boom, bomen | cel, cellen | functie, functies
nl: kind, kinderen | auto, auto's
nl: neuraal netwerk, neurale netwerken | ziekte, ziekten, ziektes | mogelijkheid, mogelijkheden | been, benen
pl: sieć neuronowa, sieci neuronowych, siecią neuronową | psychologia, psychologii | bodziec, bodźca, bodźce
pl: system, systemu, systemem, systemów | osobowość, osobowości | związek, związku | emocja, emocji, emocjach
ru: нейронная сеть, нейронных сетей, нейронными сетями | система, систем | кредит, кредита | рынок, рынка
ru: Москва, Москва́, Москве | полёт, полета
zh: 太阳系, 太陽系
ja: ガス, ｶﾞｽ, カ\u3099ス | ＤＮＡ, DNA
"""
APART = """
de: Bär, Bar | Arbeit, Arbeiter | Maße, Masse | Regierung, regieren
fr: marché, marche | côte, cote | tâche, tache
es: año, ano | papá, papa | información, informe | organismo, órgano | puerto, puerta
pt: avó, avô | país, pais
pl: łaska, laska | sąd, sad
ru: мой, мои | край, краб
ja: ガス, カス | パン, バン
"""


def groups(table):
    lines = (line.split(": ") for line in table.strip().splitlines())
    return [(code, group.split(", ")) for code, line in lines for group in line.split(" | ")]


@pytest.mark.parametrize(("code", "forms"), groups(ONE_TERM))
def test_inflected_forms_share_a_key(code, forms):
    assert len({language_of(code).normal_form(form) for form in forms}) == 1


@pytest.mark.parametrize(("code", "forms"), groups(APART))
def test_different_words_do_not(code, forms):
    assert len({language_of(code).phrase_key(form) for form in forms}) == len(forms)


def test_stored_keys_are_as_released():
    phrases = {"de": "Neuronale Netze", "fr": "réseaux d’eau", "ru": "Нейронные сети", "zh": "太陽系"}
    assert [language_of(code).normal_form(phrase) for code, phrase in phrases.items()] == [
        *("neuronal netz", "réseau d' eau", "нейронн сет", "太 阳 系")
    ]
    assert {language_of(code).keying for code in NAMES} == {"singulars-1", "inflections-1"}


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("de", ["Am 3. Mai kam Dr. Roth z. B. spät. ", "„Gut.“ ", "Er ging."]),
        ("fr", ["M. Roux (lat. Rufus) a dit : « Non. » ", "Il partit."]),
        ("ru", ["В 1799 г. родился А. С. Пушкин. ", "Он писал."]),
        ("zh", ["他说：“圆周率约为3.14。”", "对吗？", "对！"]),
        ("ja", ["「氷河は動く。」", "本当ですか？", "はい。"]),
    ],
)
def test_sentences_end_where_they_should(code, sentences):
    tokens = tokenize(["".join(sentences)], language_of(code))
    starts = tokens.starts[sentence_starts(tokens)][1:].tolist()
    assert [tokens.text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)] == sentences
