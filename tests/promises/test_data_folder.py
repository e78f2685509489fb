"""If a test here fails, a stored format has changed: undo that, or raise its version and read the old one."""

import json
import math

import numpy as np
import pytest
from click.testing import CliRunner

import skimlight
from skimlight.cli.root import skimlight as root_command
from skimlight.dictionary.store import count_senses, dictionary_path
from skimlight.install.environment import saved_environment
from skimlight.knowledge.live import cache
from skimlight.knowledge.live.client import Client
from skimlight.knowledge.live.wikipedia import LiveWikipedia
from skimlight.knowledge.store import open_knowledge
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.registry import language_of
from skimlight.runtime.settings import read_settings
from skimlight.text.vectors import embed
from tests.indexes.dumps import build
from tests.promises import RELEASED, WITH_LANGUAGES, WITH_NOTEBOOK
from tests.promises.surface import TEXT

each_release = pytest.mark.parametrize("release", [RELEASED, WITH_LANGUAGES], ids=lambda folder: folder.name)
with_languages = pytest.mark.parametrize("release", [WITH_LANGUAGES], ids=lambda folder: folder.name)


def run(*arguments):
    result = CliRunner().invoke(root_command, arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def load(path):
    return json.loads(path.read_text("utf-8"))


@each_release
def test_the_index_in_use_opens_and_answers(stored):
    knowledge = open_knowledge()
    assert (knowledge.describe()["name"], knowledge.size, knowledge.notices()) == ("ice", 4, ())
    assert knowledge.article("ice river").sections[1].heading == "Flow"
    assert [article.title for article in knowledge.senses("mercuries")] == ["Mercury (planet)"]
    assert "Glacier" in knowledge.titles_near("glacer")
    assert [article.title for article in knowledge.containing("grainy snow", 5)] == ["Névé"]
    assert knowledge.suggestions("neve", 5) == ["Névé"]
    assert knowledge.count("ice sheets") == 2
    assert [context.title for context in knowledge.contexts("glaciers")] == ["Glacier", "Moraine", "Névé"]
    keys = np.array([ENGLISH.phrase_key("glacier")], np.uint64)
    assert knowledge.without("Moraine").usage(keys)["articles"].tolist() == [2]


@each_release
def test_a_page_is_ranked_with_the_stored_index(stored):
    found = skimlight.find_terms(TEXT, top=50, explain=True)
    assert found.notices == ()
    assert "Glacier" in {passage.title for term in found.terms for passage in term.passages}


@each_release
def test_every_stored_index_passes_its_checksums(stored):
    indexes = json.loads(run("kb", "list", "--check", "--json"))["indexes"]
    assert [index["problem"] for index in indexes] == [None, None]


def test_the_other_index_can_be_chosen(stored):
    run("kb", "use", "baking")
    assert skimlight.look_up("bread").results[0].summary.startswith("Bread is a food")


@each_release
def test_the_settings_are_read_and_survive_a_change(stored):
    wiki = load(stored / "settings.json")["wiki"]
    settings = read_settings()
    assert (settings.contact, settings.wiki, settings.notices) == ("reader@example.org", wiki, ())
    run("settings", "--contact", "other@example.org")
    assert read_settings().wiki == wiki


@each_release
def test_the_backup_settings_repair_damaged_ones(stored):
    (stored / "settings.json").write_text("{")
    assert read_settings().contact == "reader@example.org"


@each_release
def test_cached_answers_serve_lookup_and_ranking_offline(stored, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_SECONDS", math.inf)
    answer = skimlight.look_up("firn", live=True)
    assert (answer.results[0].title, answer.notices) == ("Firn", ())
    contexts = LiveWikipedia(Client(read_settings(), None)).contexts("moraine")
    assert [context.title for context in contexts] == ["Glacier", "Moraine"]
    assert cache.AnswerCache().count() == 4


@pytest.mark.parametrize(("text", "key"), load(RELEASED / "normal-forms.json").items())
def test_normal_forms_are_those_that_indexes_and_known_terms_hold(text, key):
    assert ENGLISH.normal_form(text) == key


def test_a_new_build_knows_what_the_old_index_does(stored, tmp_path):
    pointer, old = load(stored / "in-use.json"), open_knowledge()
    build(tmp_path, (RELEASED / "articles.jsonl").read_bytes())
    new = open_knowledge()
    assert load(stored / "in-use.json") == pointer | {"folder": new.folder.name}
    assert [(index.manifest.format, index.manifest.language) for index in (old, new)] == [
        (1, "en"),
        (2, "en"),
    ]
    keys, rows = np.fromfile(old.folder / "phrase-keys.bin", "<u8"), np.arange(old.manifest.passages)
    assert new.usage(keys).tolist() == old.usage(keys).tolist()
    assert new.context_rows(keys).rows.tolist() == old.context_rows(keys).rows.tolist()
    assert new.context_texts(rows) == old.context_texts(rows)
    assert new.article("Glacier") == old.article("Glacier")
    assert np.vecdot(new.context_vectors(rows), old.context_vectors(rows)).min() > 0.97


@with_languages
def test_cached_answers_in_another_language_are_found(stored, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_SECONDS", math.inf)
    answer = skimlight.look_up("Firn", live=True, language="de")
    assert ([result.title for result in answer.results], answer.notices) == (["Firn"], ())


@with_languages
def test_the_dictionary_is_whole_and_answers(stored):
    assert count_senses(dictionary_path()) == 8
    senses = skimlight.look_up("hooves").dictionary
    assert [(sense.word, sense.text) for sense in senses] == [("hoof", "the horny foot of a horse or a cow")]
    assert len(skimlight.look_up("bank").dictionary) == 3


def test_the_command_in_a_stored_login_entry_is_still_accepted(home):
    run("serve", "--help", "--port", "7412", "--knowledge", "live", "--offline", "--at-login", str(home))


@with_languages
def test_format_2_opens_in_each_of_its_languages(stored):
    assert skimlight.look_up("ice river").results[0].title == "Glacier"
    assert skimlight.look_up("Moränen", language="de").results[0].title == "Moräne"
    for code, term in (("en", "glaciers"), ("de", "Gletschern")):
        knowledge = open_knowledge(language := language_of(code))
        rows = knowledge.context_rows(np.array([language.phrase_key(term)], np.uint64)).rows
        # A stored vector also holds its article's title. Another encoder's would have a cosine near 0.
        today = embed(knowledge.context_texts(rows), language)
        assert np.vecdot(knowledge.context_vectors(rows), today).min() > 0.85


@pytest.mark.parametrize("release", [WITH_NOTEBOOK], ids=lambda folder: folder.name)
def test_the_saved_proxy_and_the_choice_of_offline_are_read(stored):
    saved = saved_environment()
    assert (saved.variables, saved.offline) == ({"HTTPS_PROXY": "http://proxy.example.org:3128"}, True)
