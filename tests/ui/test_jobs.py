import threading

from vtt.errors import FileProblem


def test_a_replaced_job_never_delivers_and_a_failed_one_says_why(gm):
    results, gate = [], threading.Event()
    gm.desk.jobs.run("", lambda _: gate.wait() and "stale", results.append, key="same")
    gm.desk.jobs.run("", lambda _: "fresh", results.append, key="same")
    gate.set()

    def fail(_):
        raise FileProblem("The disk is full.")

    gm.desk.jobs.run("Saving", fail, results.append)
    gm.wait()
    assert results == ["fresh"] and gm.toasts == "The disk is full."
