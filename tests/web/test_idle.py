import threading

from threadpoolctl import threadpool_info, threadpool_limits

from skimlight import find_terms, look_up, summarise_sections
from skimlight.languages.english.language import ENGLISH
from skimlight.runtime.threads import one_blas_thread
from skimlight.web.idle import IdleTimer, release_memory

TEXTS = (
    "A glacier is a mass of ice. The ice of a glacier leaves a moraine.",
    "Ein Gletscher ist eine Eismasse, die langsam zu Tal fließt.",
    "氷河とは、ゆっくりと流れ下る氷の塊である。",
)


def test_releasing_memory_drops_the_vectors_and_changes_no_answer(index):
    def answers():
        pages = [job(text, knowledge=index) for text in TEXTS for job in (find_terms, summarise_sections)]
        return pages, look_up("glacier", knowledge=index)

    before, table = answers(), ENGLISH.encoder.table
    assert ENGLISH.encoder.table is table
    release_memory()
    assert ENGLISH.encoder.table is not table
    assert answers() == before


def test_an_idle_timer_fires_once_after_each_burst_of_work():
    acted = threading.Semaphore(0)
    timer = IdleTimer(0.01, acted.release)
    for _ in range(2):
        assert not acted.acquire(timeout=0.1)
        timer.postpone()
        assert acted.acquire(timeout=30)


def test_jobs_use_one_blas_thread_and_give_the_callers_back():
    def threads():
        return min(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")

    with threadpool_limits(2, "blas"):
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert threads() == 1
        second.__exit__(None, None, None)
        assert threads() == 2
