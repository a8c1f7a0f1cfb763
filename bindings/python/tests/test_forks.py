"""A child that is forked with work in flight gets errors, and can always exit."""

import pytest
from programs import run

IN_FLIGHT = """
    memory, copied = ur.Memory.from_array(queue, np.ones(8, np.uint8)), np.zeros(8, np.uint8)
    hold_back()
    event = queue.enqueue_usm_memcpy(False, copied, memory.address, 8)

    def refused(call):
        try:
            call()
        except ur.Error as error:
            return error.code is ur.Code.ERROR_INVALID_OPERATION
"""

AFTERWARDS = """
    gate.set()
    queue.finish()
    print(status, copied.sum())
"""


@pytest.mark.parametrize(
    "child",
    [
        "pass",
        "del memory, event; queue.release(); context.release(); gc.collect()",
        "assert all(map(refused, [queue.finish, lambda: ur.Event.wait([event]), memory.to_numpy, device.wait_exp]))",
        "assert refused(lambda: queue.enqueue_usm_memcpy(True, copied, bytes(8), 8))",
    ],
)
def test_a_child_exits_and_its_parents_work_goes_on(child):
    fork = f"""
        if (child := os.fork()) == 0:
            signal.alarm(10)
            {child}
            sys.exit(7)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    """
    output, errors = run(IN_FLIGHT, fork, AFTERWARDS)
    assert output == "7 8\n"
    assert "Exception" not in errors


def test_multiprocessing_may_fork():
    pool = """
        import multiprocessing

        def work(_):
            signal.alarm(10)
            globals().pop("memory", None)
            return refused(queue.finish)

        with multiprocessing.get_context("fork").Pool(2) as pool:
            status = pool.map(work, range(3))
    """
    assert run(IN_FLIGHT, pool, AFTERWARDS)[0] == "[True, True, True] 8\n"
