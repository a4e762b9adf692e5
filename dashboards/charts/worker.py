"""Where slow drawing is done, so that live tables keep the event loop."""

from concurrent.futures import ThreadPoolExecutor

# One thread: HoloViews keeps its options in globals that two threads would corrupt.
WORKER = ThreadPoolExecutor(1, thread_name_prefix="charts")
