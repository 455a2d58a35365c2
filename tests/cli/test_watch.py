import json
import queue
import signal
import subprocess
import threading

import psutil
import pytest
from support import COMMAND, ENDLESS, cli, eventually, is_gone, toml


class Watch:
    def __init__(self, process):
        self.process, self._lines = process, queue.SimpleQueue()
        threading.Thread(target=lambda: list(map(self._lines.put, process.stdout)), daemon=True).start()

    def next(self):
        record = json.loads(self._lines.get(timeout=60))
        return record["spec"].removesuffix(".toml"), record["verdict"]

    def busy_worker(self):
        workers = psutil.Process(self.process.pid).children
        return eventually(lambda: next((x for x in workers() if x.cpu_times().user > 1.5), None))


@pytest.fixture
def watch(tmp_path):
    (tmp_path / "one.toml").write_text(toml("n > 0"))
    command = [*COMMAND, "prove", "--watch", "--json", "--jobs", "1", "--method", "search", "--timeout", "600", "."]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            watch = Watch(process)
            assert watch.next() == ("one", "proved")
            yield watch
        finally:
            process.kill()


def test_only_what_is_saved_is_decided_again_and_no_error_ends_the_watch(watch, tmp_path):
    for text, verdict in [(toml("n < 3"), "refuted"), ("claim = ", "error"), (toml("n < 4"), "proved")] * 2:
        (tmp_path / "draft").write_text(text)
        (tmp_path / "draft").replace(tmp_path / "two.toml")
        assert watch.next() == ("two", verdict)
    for name in ("one", "two"):
        (tmp_path / f"{name}.toml").unlink()
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/three.toml").write_text(toml("n < 3"))
    assert watch.next() == ("inner/three", "refuted")


def test_a_save_ends_the_run_of_the_earlier_text_and_goes_before_other_specs(watch, tmp_path):
    (tmp_path / "one.toml").write_text(toml(ENDLESS))
    worker = watch.busy_worker()
    (tmp_path / "two.toml").write_text(toml("n < 3"))
    assert watch.next() == ("two", "refuted")
    assert is_gone(worker)
    worker = watch.busy_worker()  # The endless one has begun again.
    (tmp_path / "one.toml").write_text(toml("n > 0"))
    assert watch.next() == ("one", "proved")
    assert is_gone(worker)

    workers = psutil.Process(watch.process.pid).children()
    watch.process.send_signal(signal.SIGINT)
    assert watch.process.wait(60) == 130
    assert "Traceback" not in watch.process.stderr.read()
    assert eventually(lambda: all(map(is_gone, workers)))


@pytest.mark.parametrize(
    ("arguments", "said"), [(["--claim", "True", "--disks", "1"], "for spec files"), (["nothing.toml"], "nothing.toml")]
)
def test_there_must_be_something_to_watch(arguments, said, tmp_path):
    done = cli("prove", "--watch", *arguments, cwd=tmp_path)
    assert (done.returncode, said in done.stderr) == (2, True)
