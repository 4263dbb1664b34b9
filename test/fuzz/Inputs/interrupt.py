"""Sends a signal to a command once it has created a file, and prints its exit status."""

import argparse
import glob
import signal
import subprocess
import time

from processes import wait_for_session_exit

parser = argparse.ArgumentParser()
parser.add_argument("--meanwhile", help="a shell command to run before the signal")
parser.add_argument("signal")
parser.add_argument("pattern", help="the file to wait for")
parser.add_argument("command", nargs=argparse.REMAINDER)
options = parser.parse_args()

with subprocess.Popen(options.command, start_new_session=True) as process:
    while process.poll() is None and not glob.glob(options.pattern):
        time.sleep(0.02)
    if options.meanwhile:
        print("meanwhile", subprocess.call(options.meanwhile, shell=True), flush=True)
    assert process.poll() is None, "it ended before the signal"
    process.send_signal(signal.Signals[options.signal])
    print("status", process.wait(timeout=60))

print("processes left", wait_for_session_exit(process.pid))
