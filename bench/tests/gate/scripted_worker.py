"""A worker that measures nothing: its replies, times included, come from a script.

usage: scripted_worker.py SCRIPT.json

The script maps a kind to what happens in its cases, and "process" to what happens outside them.
SCRIPT.json.log gets a line for each request, and the count of earlier processes is kept beside it.
"""
import json
import os
import signal
import sys
import time

path = sys.argv[1]
with open(path) as file:
    script = json.load(file)
with open(path + ".starts", "ab") as starts:
    generation = starts.tell()  # 0 examines, and the rounds count from 1
    starts.write(b".")
log = open(path + ".log", "a", buffering=1)
process = script.get("process", {})


def result_file(settings, case):
    run = dict.fromkeys(["command", "date", "hitmask", "commit", "compiler", "flags", "cpu",
                         "system", "plan"], "scripted")
    row = {"settings": {**settings, "from-a-later-release": 1}, "backend": "scripted", "run": 0,
           "place": 0, "checksum": "0" * 16, "repetitions": [], **case.get("row", {})}
    return {"format": "hitmask-results", "version": 1, "failures": [], "results": [row],
            "runs": [{**run, "shard": 1, "shards": 1, **process.get("run", {})}]}


def seconds(case, calls, turn):
    """`rounds` gives each round's cost and repeats its last; `cycle` goes round and round."""
    rounds, cycle = case.get("rounds", [1]), case.get("cycle", [1])
    cost = rounds[min(generation, len(rounds)) - 1] * cycle[(generation - 1) % len(cycle)]
    interrupted = case.get("interrupted_every") and turn % case["interrupted_every"] == 0
    return 0.01 * calls * cost * case.get("drift", 1) ** turn * (30 if interrupted else 1)


def misbehave(how):
    if how == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if how == "ctrl-c":
        os.kill(os.getppid(), signal.SIGINT)
    if how in ("hang", "ctrl-c"):
        time.sleep(600)
    if how == "exit":
        sys.exit(0)
    return {"babble": "hello there", "empty": "{}"}.get(how, json.dumps({how: "scripted"}))


def serve():
    case, turn = process, 0
    for line in sys.stdin:
        log.write(line)
        request = json.loads(line)
        name = request["request"]
        if "settings" in request:
            case, turn = script.get(request["settings"]["kind"], {}), 0
        if name in case and generation >= case.get("from_round", 0):
            print(misbehave(case[name]), flush=True)
            continue
        reply = {}
        if name == "hello":
            reply = {"format": "hitmask-worker", "version": process.get("version", 2)}
        elif name == "examine":
            reply = {"results": result_file(request["settings"], case)}
        elif name == "open":
            checksum = case.get("later_checksum", case.get("row", {}).get("checksum", "0" * 16))
            reply = {"backend": "scripted", "items": 10000, "checksum": checksum}
        elif name == "run":
            turn += 1
            reply = {"seconds": seconds(case, request["calls"], turn)}
        print(json.dumps({**reply, "from-a-later-release": 1}), flush=True)


serve()
sys.exit(process.get("status", 0))
