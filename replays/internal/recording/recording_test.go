package recording_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/history"
	"aoiviz/internal/props"
	"aoiviz/replays"
)

func quiet(int, int) {}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func source() *history.History {
	doc := must(replays.Open(filepath.Join("testdata", "source.yaml")))
	return history.New(doc, doc.Settings.Engine, history.DefaultBudget)
}

func record(h *history.History, first, last int) []byte {
	var out bytes.Buffer
	return must(out.Bytes, replays.Record(h, &out, first, last, func(int, int) error { return nil }))()
}

func open(file []byte) *history.History {
	doc := must(replays.Read("file", bytes.NewReader(file)))
	return history.New(doc, doc.Settings.Engine, history.DefaultBudget)
}

// shown describes everything that a recording must reproduce for a tick. It uses ids, because slots may differ.
func shown(v document.View) string {
	f := v.Frame()
	names := func(slots []world.Slot) (ids []string) {
		for _, s := range slots {
			ids = append(ids, f.ID(s))
		}
		return slices.Sorted(slices.Values(ids))
	}
	var lines []string
	for i, b := range f.World.Bodies {
		if e, s := &f.World.Entities[i], world.Slot(i); b.Alive {
			a := explain.Ask(v, "hero", e.ID)
			lines = append(lines, fmt.Sprintln(e.ID, b.Pos, b.Player, b.Teleported, e.Worker, e.Shape, e.Standing, e.Value(2), names(v.Visible(s)), names(v.Candidates(s)), a.Fields, a.Outlook))
		}
	}
	for _, x := range slices.Concat(f.Oracle.Open, f.Oracle.Ended) {
		lines = append(lines, fmt.Sprintln(x.Who(), x.Layer, x.Kind, x.From, x.To, x.Ticks, x.Healed, x.Tolerated, x.Cause))
	}
	slices.Sort(lines)
	for _, e := range f.Range.Events {
		lines = append(lines, fmt.Sprintln(f.ID(e.Observer), f.ID(e.Subject), e.Transition, e.Reason, e.Worker))
	}
	for _, e := range f.AOI {
		lines = append(lines, fmt.Sprintln(f.ID(e.Observer), f.ID(e.Subject), e.Transition))
	}
	for _, o := range f.World.Obstacles {
		lines = append(lines, fmt.Sprintln(o.ID, o.Kind, o.From, o.To, o.Shape, o.Clear))
	}
	return fmt.Sprint(f.Tick, len(f.World.Level.Faces), lines)
}

func TestAnySeekShowsWhatHappened(t *testing.T) {
	live := source()
	var want []string
	for tick := range live.Play(history.PlayOptions{}) {
		want = append(want, shown(tick))
	}
	for _, first := range []int{0, 5, 92} {
		played := open(record(live, first, 229))
		for _, played := range []*history.History{played, open(record(played, 0, played.Steps()-1))} {
			for _, step := range rand.New(rand.NewPCG(1, 1)).Perm(230 - first) {
				if got := shown(played.Seek(step)); got != want[first+step] || played.Engine() != nil {
					t.Fatalf("from tick %d:\n got %s\nwant %s", first, got, want[first+step])
				}
			}
		}
	}
}

func stepsAndPackets(f *engine.Frame) string {
	text := fmt.Sprint(f.Range.Steps)
	for _, sent := range f.Net.Sent {
		sent.Receiver = nil // it would print as an address
		text += fmt.Sprint(sent)
	}
	return text
}

func TestARecordingExplainsTheRelevancyRules(t *testing.T) {
	live := open([]byte(`
ticks: 130
aoi: {shape: square, vertical: 20, shared: team}
entities:
  - {id: hero, player: true, team: red, cap: 5, eyes: [ward]}
  - {id: scout, player: true, team: red, at: [0, 200]}
  - {id: ward, at: [90, 0], enter: 12, leave: 14}
  - {id: tower, at: [300, 0], seen_within: 400}
  - {id: flag, at: [900, 0], always: team, team: red}
  - {id: rider, at: [40, 0, 1.5], parent: horse}
  - {id: horse, at: [40, 0]}
crowds: [{count: 20, area: [-30, -30, 110, 30], speed: 20}]
script:
  - {entity: horse, walk: [5, 0]}
  - {tick: 50, entity: horse, teleport: [0, 190]}
  - {tick: 90, despawn: horse}
  - {tick: 110, despawn: ward}
`))
	played := open(record(live, 0, 129))
	for step := 0; step < 130; step += 5 {
		a, b := live.Seek(step), played.Seek(step)
		for _, e := range a.Frame().World.Entities {
			want, got := explain.Ask(a, "hero", e.ID), explain.Ask(b, "hero", e.ID)
			if got.Visible != want.Visible || got.Outlook != want.Outlook || !reflect.DeepEqual(got.Stages, want.Stages) {
				t.Fatalf("tick %d:\n got %+v\nwant %+v", step, got, want)
			}
		}
	}
}

func TestItsMovesRunAgain(t *testing.T) {
	live := source()
	played := open(record(live, 0, 229))
	played.Recompute(true)
	for _, step := range []int{3, 96, 229} {
		a, b := live.Seek(step).Frame(), played.Seek(step).Frame()
		if x, y := stepsAndPackets(a), stepsAndPackets(b); x != y {
			t.Errorf("tick %d:\n got %s\nwant %s", step, y, x)
		}
	}

	config := played.Config()
	config.Ranges.Strategy = ranges.A2
	other := played.WithConfig(config)
	other.Seek(229)
	if tick := other.Timeline("").Differs; other.Recorded() || tick == nil || *tick != 3 {
		t.Errorf("A-2 differs from B at %v, want at the race on tick 3", tick)
	}
	config = played.Config()
	config.Net.LatencyTicks = 0
	other = played.WithConfig(config)
	if other.Seek(229); other.Timeline("").Differs != nil {
		t.Error("the link changed the events")
	}
}

func TestACutOrDamagedFileIsNeverPlayedAsData(t *testing.T) {
	file := record(source(), 0, 229)
	whole := open(file)
	for at := 12; at < len(file); at += 7 {
		flipped := slices.Clone(file)
		flipped[at] ^= 0x10
		for word, broken := range map[string][]byte{"cut short": file[:at], "damaged": flipped} {
			doc, err := replays.Read("file", bytes.NewReader(broken))
			if err != nil {
				if !strings.Contains(err.Error(), word) || at > len(file)/2 {
					t.Fatalf("%s at %d: %v", word, at, err)
				}
				continue
			}
			last := doc.Steps() - 1
			if len(doc.Notes) != 1 || !strings.Contains(doc.Notes[0], word) || shown(history.New(doc, doc.Settings.Engine, 0).Seek(last)) != shown(whole.Seek(last)) {
				t.Fatalf("%s at %d: %q", word, at, doc.Notes)
			}
		}
	}
}

func TestEveryPropertyIsRecorded(t *testing.T) {
	want := engine.Traits{}
	for i, p := range props.All() {
		v := props.Value{Bool: true, Int: int32(i + 1), Text: "other", List: []string{"other"}, Shape: geom.Shape{Kind: geom.Capsule, RadiusCm: 9, HeightCm: 50}}
		if p.Kind == props.Enum {
			v.Text, v.List = p.Choices[len(p.Choices)-1], p.Choices
		}
		if !p.SolverOnly {
			p.Set(&want, v)
		}
	}
	text := replays.WriteScenario(document.Repro{Config: engine.DefaultConfig(), Ticks: [][]engine.Change{
		{{Verb: engine.VerbSpawn, ID: "hero", Traits: want}, {Verb: engine.VerbSpawn, ID: "other"}}, nil,
	}})
	for first, source := range []string{"a spawn command", "a snapshot"} {
		got, _ := open(record(open(text), first, 1)).Document().Commands(0)[0].Change()
		if !reflect.DeepEqual(got.Traits, want) {
			t.Errorf("from %s:\n got %+v\nwant %+v", source, got.Traits, want)
		}
	}
}

// watcher checks, after each tick, how much of the run a crash would lose.
type watcher struct {
	bytes.Buffer
	t    *testing.T
	done int
}

func (w *watcher) progress(done, _ int) error {
	if w.done = done; done > 100 {
		if kept := open(w.Bytes()).Steps(); done-kept >= 100 {
			w.t.Errorf("a crash after %d ticks would keep %d", done, kept)
		}
	}
	return nil
}

func TestItIsWrittenAsItGoes(t *testing.T) {
	w := &watcher{t: t}
	if err := replays.Record(source(), w, 0, 229, w.progress); err != nil || w.done != 230 {
		t.Error(err, w.done)
	}
}

func TestAWalkingCrowdTakesFewBytes(t *testing.T) {
	doc := must(replays.Read("crowd", strings.NewReader("{net: {enabled: false}, oracle: {enabled: false}, crowds: [{count: 1000, area: [0, 0, 632, 632], players: 0.1}]}")))
	if each := float64(len(record(history.New(doc, doc.Settings.Engine, 0), 0, 199))) / 200 / 1000; each > 6 {
		t.Errorf("%.1f bytes an entity a tick", each)
	}
}

// Never regenerate the fixture: every later version must get the same result from it.
func TestVersion1StillOpens(t *testing.T) {
	file := must(os.ReadFile(filepath.Join("testdata", "v1.aoiv")))
	doc := open(file).Document()
	if c := check.Run(doc, quiet); c.Hash != "d3f48fb4723bc209" || c.Ticks != 230 || len(c.Findings) != 1 || len(doc.Notes) > 0 || doc.Err() != nil {
		t.Error(c, doc.Notes)
	}
	file[8] = replays.RecordingVersion + 1
	if _, err := replays.Read("file", bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), fmt.Sprint("version ", file[8])) {
		t.Errorf("err = %v", err)
	}
}

// Never regenerate these fixtures either. One is a slice of a log, and the other is a scenario with a map.
func TestVersion2StillOpens(t *testing.T) {
	slice := must(replays.Open(filepath.Join("testdata", "v2-log.aoiv")))
	if got := failuresByTick(slice, 160, 161); !slices.Equal(got, []string{"160 ghost player15 mob5", "161 ghost player15 mob5"}) {
		t.Errorf("the slice has the findings %q", got)
	}
	scene := must(replays.Open(filepath.Join("testdata", "v2-scene.aoiv")))
	if c := check.Run(scene, quiet); !c.OK || c.Expectations != 1 || *scene.Cues[0].Caption != "Hello" || must(scene.Map.Picture()).Rect.Dx() != 2 {
		t.Error(c, scene.Cues)
	}
}

// FuzzChunks replaces a chunk's content and then corrects its checksums. Any other change would be refused before decoding.
func FuzzChunks(f *testing.F) {
	file, chunks := record(source(), 88, 97), [][]byte{}
	for rest := file[12:]; len(rest) > 16; {
		size := 16 + int(binary.LittleEndian.Uint32(rest[4:]))
		chunks, rest = append(chunks, rest[:size]), rest[size:]
	}
	packed := func(chunk []byte) int { return bytes.Index(chunk, []byte{0x28, 0xb5, 0x2f, 0xfd}) }
	for i, chunk := range chunks {
		f.Add(uint8(i), must(zstd.DecodeTo(nil, chunk[packed(chunk):])))
		f.Add(uint8(i), []byte("0")) // in the first TICK, this leaves nothing to play
	}
	f.Fuzz(func(t *testing.T, which uint8, plain []byte) {
		all, i, table := slices.Clone(chunks), int(which)%len(chunks), crc32.MakeTable(crc32.Castagnoli)
		payload := zstd.EncodeTo(slices.Clone(all[i][16:packed(all[i])]), plain)
		header := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(slices.Clone(all[i][:4]), uint32(len(payload))), crc32.Checksum(payload, table))
		all[i] = slices.Concat(binary.LittleEndian.AppendUint32(header, crc32.Checksum(header, table)), payload)
		doc, err := replays.Read("file", bytes.NewReader(slices.Concat(file[:12], slices.Concat(all...))))
		if err == nil {
			check.Run(doc, quiet)
			err = doc.Err()
		}
		if err != nil && !strings.HasPrefix(err.Error(), "file: the recording") {
			t.Error(err)
		}
	})
}
