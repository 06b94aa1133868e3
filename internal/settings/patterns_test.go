package settings

import (
	"reflect"
	"strings"
	"testing"
)

func TestPatternsSurviveEveryWayOfWritingThem(t *testing.T) {
	s := mustRead(t, `log:
  patterns:
    - match: '^\[(?P<time>[^\]]+)\]'
    - '(?P<id>\w{1,9}) it''s #1: "(?P<x>\S+),(?P<y>\S+)"'
    - {match: 'Conn=(?P<observer>\S+)', event: enter}
  events: {'a, b=c': leave, 7: enter}
  time_format: 'Jan 2, 2006 15:04'`)
	if len(s.Log.Patterns) != 3 || s.Log.Patterns[2] != (Pattern{`Conn=(?P<observer>\S+)`, "enter"}) || s.Log.Events[0] != (EventWord{"a, b=c", "leave"}) {
		t.Fatalf("%+v", s.Log)
	}
	if again := mustRead(t, s.YAML()); !reflect.DeepEqual(again.Log, s.Log) {
		t.Errorf("got %+v from\n%s", again.Log, s.YAML())
	}
	short := mustRead(t, "rate: 20", Assign("--set", LogPatterns, `[a-z]+ (?P<id>\S+)`), Assign("--set", LogEvents, "In=enter, Out=leave")).Log
	if short.Patterns[0].Match != `[a-z]+ (?P<id>\S+)` || !reflect.DeepEqual(short.Events, []EventWord{{"In", "enter"}, {"Out", "leave"}}) {
		t.Errorf("%+v", short)
	}
}

func TestBadPatternsNameTheirLine(t *testing.T) {
	const start = "log:\n  patterns:\n    - (?P<id>a)\n"
	for text, want := range map[string][2]string{
		start + "    - (?P<id>":                          {"file:4: ", "missing closing )"},
		start + "    - abc":                              {"file:4: ", "has no named group"},
		start + "    - {event: enter}":                   {"file:4: ", "needs the key match"},
		start + "    - {match: '(?P<x>a)', event: entr}": {"file:4: ", `did you mean "enter"?`},
		start + strings.Repeat("    - (?P<id>a)\n", 64):  {"file:67: ", "past the limit of 64 patterns"},
		"log: {events: {In: entr}}":                      {"file:1: ", `unknown event "entr"`},
		"log: {time_format: '%H:%M'}":                    {"file:1: ", "expected a Go layout"},
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want[0]) || !strings.Contains(err.Error(), want[1]) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
