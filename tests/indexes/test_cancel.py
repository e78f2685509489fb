import psutil

from scripts.harness.processes import serving, until


def test_a_cancelled_download_ends_its_worker_and_resumes_when_asked(mirror, tmp_path):
    english = {"language": "en"}
    mirror.faults.append("stall")
    with serving(tmp_path) as server:
        until(lambda: server.ask("status")["download"]["done"])
        *_, worker = psutil.Process(server.process.pid).children(recursive=True)
        cancelled = server.ask("indexes/cancel", english)["download"]
        assert (cancelled["state"], "cancelled" in cancelled["message"]) == ("failed", True)
        until(lambda: not worker.is_running())
        assert server.ask("status")["download"] == cancelled

        server.ask("indexes", english)
        until(lambda: server.ask("status")["knowledge"]["articles"])
        assert server.ask("indexes/cancel", english)["download"] is None
        assert "Traceback" not in server.terminal()
    assert mirror.ranges() == [None, f"bytes={len(mirror.files['/simple.parquet']) // 2}-"]


def test_a_cancelled_first_download_stays_cancelled_when_the_server_starts_again(mirror, tmp_path):
    mirror.faults.append("stall")
    with serving(tmp_path) as server:
        cancelled = server.ask("indexes/cancel", {"language": "en"})["download"]
    with serving(tmp_path) as server:
        assert server.ask("status")["download"] == cancelled


def test_a_wrong_file_is_not_downloaded_again_until_the_reader_asks(mirror, tmp_path):
    right, mirror.files["/simple.parquet"] = mirror.files["/simple.parquet"], b"PAR1 and no more"
    with serving(tmp_path) as server:
        until(lambda: server.ask("status")["download"]["state"] == "failed")
        failure = server.ask("status")["download"]
    assert "SHA-256" in failure["message"]
    mirror.files["/simple.parquet"] = right
    mirror.requests.clear()
    with serving(tmp_path) as server:
        assert (server.ask("status")["download"], mirror.requests) == (failure, [])
        server.ask("indexes", {"language": "en"})
        until(lambda: server.ask("status")["knowledge"]["articles"])
