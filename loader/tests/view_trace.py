"""Loads a trace in Perfetto and in Holistic Trace Analysis, and prints what they found as JSON.

usage: view_trace.py [--perfetto-only] TRACE [PICTURE]

The option is for a trace with no device work.
"""

import functools
import http.server
import json
import shutil
import sys
import tempfile
import threading
from pathlib import Path

import viztracer
from hta.trace_analysis import TraceAnalysis
from playwright.sync_api import sync_playwright

QUERY = """async sql => {
  const result = await window.app.trace.engine.query(sql), rows = [];
  for (const row = result.iter({}); row.valid(); row.next()) rows.push(String(row.get('it')));
  return rows;
}"""


def in_perfetto(trace, picture):
    site = Path(viztracer.__file__).parent / "web_dist"
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    origin = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1500, "height": 360})
        page.route(lambda url: not url.startswith(origin), lambda route: route.abort())
        page.add_init_script("localStorage.setItem('cookieAck', 'true')")
        # This build of Perfetto opens what its own server offers.
        page.route("**/vizviewer_info", lambda route: route.fulfill(json={}))
        page.route("**/localtrace", lambda route: route.fulfill(path=trace))
        page.goto(origin)
        page.wait_for_function("window.app?.trace", timeout=120_000)
        ask = functools.partial(page.evaluate, QUERY)
        found = {
            "errors": ask("select name as it from stats where severity in ('error', 'data_loss') and value > 0"),
            "flows": int(ask("select count(*) as it from flow")[0]),
            "slices": int(ask("select count(*) as it from slice")[0]),
        }
        if picture:
            show_last_kernel(page, int(ask("select max(id) as it from slice where category = 'kernel'")[0]))
            page.screenshot(path=picture)
        browser.close()
    return found


def show_last_kernel(page, kernel):
    page.wait_for_timeout(10_000)
    page.evaluate(
        """async id => {
          app.commands.runCommand('dev.perfetto.ExpandAllGroups');
          app.trace.selection.selectSqlEvent('slice', id, {switchToCurrentSelectionTab: false});
          const found = (await app.trace.engine.query(`select ts, dur from slice where id = ${id}`)).iter({});
          const start = BigInt(found.get('ts')), end = start + BigInt(found.get('dur'));
          app.trace.scrollTo({time: {start, end, viewPercentage: 0.2}});
        }""",
        kernel,
    )
    page.wait_for_timeout(2000)


def kernels_in_hta(trace):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(trace, folder)
        _, kernels = TraceAnalysis(trace_dir=folder).get_gpu_kernel_breakdown(visualize=False)
    return sorted(set(kernels["name"]))


if __name__ == "__main__":
    is_perfetto_only = sys.argv[1] == "--perfetto-only"
    trace, picture = [*sys.argv[2 if is_perfetto_only else 1 :], None][:2]
    kernels = [] if is_perfetto_only else kernels_in_hta(trace)
    print(json.dumps({"kernels": kernels, **in_perfetto(trace, picture)}))
