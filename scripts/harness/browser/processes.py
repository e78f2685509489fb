import subprocess

GRACE_SECONDS = 10


def end(process):
    """Asks, then insists: a process that is stuck in its own shutdown would hold up the run for ever."""
    process.terminate()
    try:
        process.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        print(f"{process.args[0]} did not stop when asked, and was killed.")
        process.kill()
        process.wait()
