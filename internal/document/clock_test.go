package document_test

import (
	"strings"
	"testing"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/replays"
)

func readLog(t *testing.T, text string) *document.Document {
	t.Helper()
	doc, err := replays.Read("server.csv", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestAClockConvertsBothWays(t *testing.T) {
	for _, c := range []struct {
		name, header, first, last string
		time                      string
		tick                      world.Tick
	}{
		{"UTC", "time", "2026-12-25T10:03:03.000Z", "2026-12-25T10:03:20.000Z", "10:03:12.250", 185},
		{"the log's own zone", "time", "2026-12-25T01:00:00+09:00", "2026-12-25T01:00:09+09:00", "01:00:02.000", 40},
		{"past midnight", "time", "23:59:59", "00:00:05", "00:00:01.000", 40},
		{"no year", "time", "12/25 10:00:00", "12/25 10:00:05", "10:00:01.000", 20},
		{"Unix time", "time_ms", "1798192983000", "1798192993000", "10:03:04.500", 30},
		{"seconds from the start", "time", "60.5", "70", "00:01:01.000", 10},
		{"several days", "time", "2026-12-25T10:00:00Z", "2026-12-27T10:00:00Z", "2026-12-26T10:00:00.000", 20 * 86400},
		{"ticks at another rate", "tick,time", "500,10:00:00", "800,10:00:10", "10:00:10.000", 800},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc := readLog(t, c.header+",id,x,y\n"+c.first+",a,1,2\n"+c.last+",a,1,3\n")
			if got := doc.TimeOf(c.tick); got != c.time {
				t.Errorf("TimeOf(%d) = %q, want %q", c.tick, got, c.time)
			}
			if got, err := doc.ParseTick(c.time); got != c.tick || err != nil {
				t.Errorf("ParseTick(%q) = %d, %v, want %d", c.time, got, err, c.tick)
			}
		})
	}
}

func TestParseTick(t *testing.T) {
	doc := readLog(t, "time,id,x,y\n2026-12-25T10:03:03+09:00,a,1,2\n2026-12-25T10:03:20+09:00,a,1,3\n")
	for text, want := range map[string]world.Tick{
		"17": 17, "-3": -3, "10:03:12": 180, "10:03": -60, "10:04:03": 1200, "01:03:04Z": 20, "2026-12-25 10:03:04": 20,
	} {
		if got, err := doc.ParseTick(text); got != want || err != nil {
			t.Errorf("ParseTick(%q) = %d, %v, want %d", text, got, err, want)
		}
	}
	if _, err := doc.ParseTick("25:00:00"); err == nil {
		t.Error("25:00:00 was accepted")
	}
	if _, err := readLog(t, "tick,id,x,y\n1,a,1,2\n").ParseTick("10:03:12"); err == nil || !strings.Contains(err.Error(), "has no times") {
		t.Errorf("a log with no times gave %v", err)
	}
}
