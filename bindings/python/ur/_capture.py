"""A captured command runs whenever its graph does, so the graph keeps its arrays."""

from ur_api import Error, Queue, _native


def _keep_in_graph(queue: object, arrays: object) -> bool:
    try:
        if not isinstance(queue, Queue) or not queue.is_graph_capture_enabled_exp():
            return False
    except Error:
        # The adapter cannot capture.
        return False
    queue.get_graph_exp().set_destruction_callback_exp([arrays].clear)
    return True


_native.set_recorder(_keep_in_graph)
