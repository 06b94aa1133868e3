"""An aoiviz adapter round a brute-force area of interest. See docs/servers.md.

    aoiviz fuzz --server 'python3 examples/python/adapter.py'
"""
import json
import math
import sys

ENTER, LEAVE = 50, 55  # metres

entities = {}  # the latest row of each id
seen = set()  # (observer, subject) pairs


def replace_pairs(pairs):
    for event, changed in ("leave", seen - pairs), ("enter", pairs - seen):
        for observer, subject in sorted(changed):
            print(json.dumps({"event": event, "observer": observer, "subject": subject}))
    seen.clear()
    seen.update(pairs)


def sees(o, s):
    limit = LEAVE if (o["id"], s["id"]) in seen else ENTER
    return o is not s and math.hypot(s["x"] - o["x"], s["y"] - o["y"]) <= limit


for line in sys.stdin.buffer:
    row = json.loads(line)
    if "x" in row:
        entities[row["id"]] = row
    elif row["event"] == "despawn":
        del entities[row["id"]]
        replace_pairs({pair for pair in seen if row["id"] not in pair})
    elif row["event"] == "end":
        players = [e for e in entities.values() if e["player"]]
        replace_pairs({(o["id"], s["id"]) for o in players for s in entities.values() if sees(o, s)})
        print('{"event":"end"}', flush=True)
