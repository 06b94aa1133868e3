package recording

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays/internal/varint"
)

// Recording is an opened file. It is safe to share.
type Recording struct {
	Head
	Warning string // if the file is truncated or damaged: where, and which ticks can be played

	name    string
	file    *io.SectionReader
	ticks   []world.Tick
	chunks  []chunkLocation
	drained []oracle.Finding
	summary document.LogSummary
	belief  []document.ServerEvent // the rows that come before those of a slice's first tick

	mu    sync.Mutex
	cache []*chunk // the most recently used is first
	err   error
}

// chunkLocation is a chunk's offset in the file, and its first step.
type chunkLocation struct {
	offset       int64
	first        int
	eventsOffset int64 // of the chunk that holds the server's events for these ticks, or 0
}

// Open reads a recording's head, and checks every chunk against its checksum, so
// that no damage is found in the middle of play. Ticks are decompressed only on demand.
func Open(name string, file *io.SectionReader) (*Recording, error) {
	var preamble [preambleBytes]byte
	if err := readFull(file, preamble[:], 0); err != nil {
		return nil, fmt.Errorf("%s: the recording is %w before its first tick", name, err)
	}
	if v := byteOrder.Uint32(preamble[len(Magic):]); v > Version || v == 0 {
		return nil, fmt.Errorf("%s: the recording has version %d, and this aoiviz reads up to %d; upgrade it", name, v, Version)
	}
	r := &Recording{name: name, file: file}
	offset, err := r.scan()
	switch {
	case len(r.ticks) == 0 && err == nil:
		return nil, fmt.Errorf("%s: the recording has no ticks", name)
	case len(r.ticks) == 0:
		return nil, fmt.Errorf("%s: the recording is %w at byte %d, before its first tick", name, err, offset)
	case err != nil:
		r.Warning = fmt.Sprintf("%s: the recording is %v at byte %d; ticks %d to %d are intact, and any later ticks are left out",
			name, err, offset, r.ticks[0], r.ticks[len(r.ticks)-1])
	}
	return r, nil
}

// scan checks the chunks in order, and returns the offset at which it stopped.
func (r *Recording) scan() (offset int64, err error) {
	var payload []byte
	var eventsOffset int64
	for offset = int64(preambleBytes); ; offset += int64(headerBytes + len(payload)) {
		var k chunkKind
		if k, payload, err = readChunk(r.file, offset, payload); err != nil {
			return offset, err
		}
		switch first := offset == int64(preambleBytes); {
		case first != (k == headChunk):
			err = errDamaged
		case k == headChunk:
			err = r.readHead(payload)
		case k == levelChunk:
			err = decompress(payload, func(in *varint.Reader) { r.Settings.Engine.Mesh = decodeLevel(in) })
		case k == pictureChunk && r.Map != nil:
			r.Map.File = slices.Clone(payload)
		case k == tilesChunk:
			r.Tiles, err = decodeTiles(payload)
		case k == eventsChunk:
			eventsOffset, err = offset, r.readSummary(payload)
		case k == beliefChunk:
			var start [1]tick
			err = decompress(payload, func(in *varint.Reader) { decodeEvents(in, start[:]) })
			r.belief = start[0].serverEvents
		case k == ticksChunk:
			eventsOffset, err = 0, r.readTicks(offset, eventsOffset, payload)
		case k == indexChunk:
			return offset, r.readIndex(offset, payload)
		}
		if err != nil {
			return offset, err
		}
	}
}

func decompress(compressed []byte, read func(*varint.Reader)) error {
	plain, err := decompressor().DecodeAll(compressed, nil)
	in := varint.Reader{Rest: plain}
	if err == nil {
		read(&in)
	}
	if err != nil || in.Bad {
		return errDamaged
	}
	return nil
}

func (r *Recording) readHead(payload []byte) error {
	var h head
	if err := decompress(payload, func(in *varint.Reader) { h = readJSON[head](in) }); err != nil {
		return err
	}
	var err error
	r.Head, err = h.decode()
	return err
}

// readSummary reads the start of a chunk of events. The summary of a live log grows, so the last chunk's summary counts.
func (r *Recording) readSummary(payload []byte) error {
	in := varint.Reader{Rest: payload}
	summary := readJSON[logSummary](&in)
	if in.Bad {
		return errDamaged
	}
	r.summary = summary.decode()
	r.summary.Bounds = r.InitialBounds
	return nil
}

// readTickNumbers reads the tick numbers at the start of a chunk.
func readTickNumbers(in *varint.Reader) (ticks []world.Tick) {
	const maxTick = 1 << 53
	tick := world.Tick(0)
	for i := range in.Count() {
		by := world.Tick(in.Int())
		if tick += by; i > 0 && by <= 0 || tick < -maxTick || tick > maxTick {
			in.Fail()
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func (r *Recording) readTicks(offset, eventsOffset int64, payload []byte) error {
	in := varint.Reader{Rest: payload}
	ticks := readTickNumbers(&in)
	if in.Bad || len(ticks) == 0 || len(r.ticks) > 0 && ticks[0] <= r.ticks[len(r.ticks)-1] {
		return errDamaged
	}
	r.chunks, r.ticks = append(r.chunks, chunkLocation{offset, len(r.ticks), eventsOffset}), append(r.ticks, ticks...)
	return nil
}

// readIndex confirms that no chunk is missing, and that the file ends where it should.
func (r *Recording) readIndex(offset int64, payload []byte) error {
	var (
		x       index
		c       validator
		trailer [trailerBytes]byte
	)
	if err := decompress(payload, func(in *varint.Reader) { x = readJSON[index](in) }); err != nil {
		return err
	}
	end := offset + int64(headerBytes+len(payload))
	if err := readFull(r.file, trailer[:], end); err != nil {
		return err
	}
	r.drained = c.findings(x.Drained)
	listed := slices.EqualFunc(x.Offsets, r.chunks, func(offset int64, p chunkLocation) bool { return offset == p.offset })
	if c.err != nil || !listed || int64(byteOrder.Uint64(trailer[:])) != offset || end+trailerBytes != r.file.Size() {
		return errDamaged
	}
	return nil
}

// Config returns the configuration that the recording was made under.
func (r *Recording) Config() engine.Config { return r.Settings.Engine }

// LogSettings returns the settings that the server's events were audited under.
func (r *Recording) LogSettings() settings.Log { return r.Settings.Log }

// IsSlice reports whether the recording starts in the middle of a run.
func (r *Recording) IsSlice() bool { return r.Slice }

// Len returns how many ticks there are.
func (r *Recording) Len() int { return len(r.ticks) }

// Tick returns the tick number of a step.
func (r *Recording) Tick(step int) world.Tick { return r.ticks[step] }

// Commands returns the commands that repeat a step's moves. The caller must not change them.
func (r *Recording) Commands(step int) []engine.Command {
	if c, t := r.chunkAt(step); step == 0 {
		return slices.Concat(c.start, t.commands)
	}
	return r.RecordedCommands(step)
}

// RecordedCommands is Commands without the commands that build a slice's initial world.
func (r *Recording) RecordedCommands(step int) []engine.Command {
	_, t := r.chunkAt(step)
	return t.commands
}
