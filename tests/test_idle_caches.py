import time
from concurrent.futures import ThreadPoolExecutor

from skimlight.runtime.idle_caches import clear_idle_caches, idle_cache


def test_threads_that_want_the_same_thing_load_it_once_and_again_after_clearing():
    loads = []

    @idle_cache
    def load(name):
        loads.append(name)
        time.sleep(0.05)
        return object()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(load, ["vectors"] * 4))) == 1
    assert loads == ["vectors"]
    clear_idle_caches()
    load("vectors")
    assert loads == ["vectors", "vectors"]
