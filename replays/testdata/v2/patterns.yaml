log:
  patterns:
    # 4 lines like: 10:03:00.000 unit 1 walked to 0.5, 0.5
    - {match: '^(?P<time>\S+) unit (?P<id>\S+) walked to (?P<x>\S+?), (?P<y>\S+)\s*$'}
    # 3 lines like: 10:03:00.000 player 1 now sees 2
    - {match: '^(?P<time>\S+) player (?P<observer>\S+) now sees (?P<subject>\S+)\s*$', event: enter}
