package timestamp_test

import (
	"slices"
	"testing"

	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/timestamp"
	"aoiviz/replays/internal/replaytest"
)

// The two times of each pair are one second apart.
func TestTimesBecomeTicks(t *testing.T) {
	for first, second := range map[string]string{
		"-0.5":                       "0.5",
		"1767225600.25":              "1767225601.25",
		"1767225600000":              "1767225601000",
		"1767225600000000000":        "1767225601000000000",
		"2026-03-04T23:59:59.5Z":     "2026-03-05T09:00:00.5+09:00",
		"2026-03-04 12:00:00-03:30":  "2026-03-04 15:30:01 UTC",
		"8/14 10:53:07.884":          "8/14 10:53:08.884",
		"12/31 23:59:59":             "1/1 00:00:00",
		"01/02/2026 23:59:59":        "02/02/2026 00:00:00",
		"1/2/2026 11:59:59 PM":       "1/3/2026 12:00:00 AM",
		"31.01.2026 23:59:59":        "01.02.2026 00:00:00",
		"2026.03.04-10.53.07:884":    "2026.03.04-10.53.08:884",
		"Wed 4 Mar 2026 10:00:00":    "Wed 4 Mar 2026 10:00:01",
		"23:59:59.000":               "00:00:00.000",
		"2026-03-04T10:00:00.000001": "2026-03-04T10:00:00.99",
	} {
		t.Run(first, func(t *testing.T) {
			var clock timestamp.Clock
			parser := clock.NewParser(number.Format{}, "", "")
			a, okA := parser.Parse(first)
			b, okB := parser.Parse(second)
			if !okA || !okB {
				t.Fatal("not parsed:", okA, okB)
			}
			timeline, err := clock.Resolve(slices.Values([]int64{a, b}), 20)
			if err != nil {
				t.Fatal(err)
			}
			tickOf := func(stamp int64) int64 { return timeline.Tick(timeline.Micros(stamp)) }
			if tickOf(a) != 0 || tickOf(b) != 20 {
				t.Errorf("the ticks are %d and %d, want 0 and 20", tickOf(a), tickOf(b))
			}
			replaytest.WantPositions(t, replaytest.MustRead(t, "time,id,x,y\n"+replaytest.Rows("%s,%s,%s,%s\n", first, second)), replaytest.CleanPositions)
		})
	}
}

func TestAStreamCountsFromItsFirstTime(t *testing.T) {
	var clock timestamp.Clock
	parser := clock.NewParser(number.Format{}, "", "")
	var got []int64
	for _, text := range []string{"23:59:59", "00:00:01", "23:59:58"} {
		stamp, _ := parser.Parse(text)
		got = append(got, clock.StreamTick(clock.StreamMicros(stamp), 20))
	}
	if want := []int64{0, 40, -20}; !slices.Equal(got, want) {
		t.Errorf("ticks = %v, want %v", got, want)
	}
}

func TestALayoutReadsUnusualTimes(t *testing.T) {
	for layout, times := range map[string][2]string{
		"20060102150405":           {"20261231235959", "20270101000000"},
		"15h04m05s":                {"10h03m59s", "10h04m00s"},
		"2006.01.02-15.04.05":      {"2026.12.25-10.03.00:050", "2026.12.25-10.03.01:050"},
		"02/Jan/2006:15:04:05 Z07": {"25/Dec/2026:19:03:00 +09", "25/Dec/2026:10:03:01 Z"},
	} {
		log := "time,id,x,y\n" + replaytest.Rows("%s,%s,%s,%s\n", times[0], times[1])
		replaytest.WantPositions(t, replaytest.MustRead(t, log, "log.time_format="+layout), replaytest.CleanPositions)
	}
}

// The cache of the last minute must give what a new Parser gives.
func FuzzMinuteCache(f *testing.F) {
	f.Add("2026-03-04T10:00:00.25+09:00", "2026-03-04T10:00:59.1234567+09:00")
	f.Add("1:02:03 PM", "1:02:04:5 PM")
	f.Fuzz(func(t *testing.T, first, second string) {
		var clock timestamp.Clock
		warm := clock.NewParser(number.Format{}, "", "")
		if _, ok := warm.Parse(first); !ok || number.Valid(first) || number.Valid(second) {
			return
		}
		got, ok := warm.Parse(second)
		if want, wantOK := clock.NewParser(number.Format{}, "", "").Parse(second); ok != wantOK || ok && max(got-want, want-got) > 1 {
			t.Errorf("got %d, %t; want %d, %t", got, ok, want, wantOK)
		}
	})
}
