package recording

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/replays/internal/varint"
)

// Recording is an opened file. It is safe to share.
type Recording struct {
	Head
	Warning string // if it is cut short or damaged: where, and what is left

	name    string
	file    *io.SectionReader
	ticks   []world.Tick
	chunks  []place
	drained []oracle.Finding

	mu    sync.Mutex
	cache []*chunk // the latest first
	err   error
}

// place is where a chunk is, and its first step.
type place struct {
	offset int64
	first  int
}

// Open reads a recording's head, and checks every chunk against its checksum, so
// that no damage is found in the middle of play. It unpacks only what is asked for.
func Open(name string, file *io.SectionReader) (*Recording, error) {
	var preamble [preambleBytes]byte
	if err := readFull(file, preamble[:], 0); err != nil {
		return nil, fmt.Errorf("%s: the recording is %w before its first tick", name, err)
	}
	if v := order.Uint32(preamble[len(Magic):]); v > Version || v == 0 {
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
		r.Warning = fmt.Sprintf("%s: the recording is %v at byte %d; ticks %d to %d are whole, and any after them are left out",
			name, err, offset, r.ticks[0], r.ticks[len(r.ticks)-1])
	}
	return r, nil
}

// scan goes through the chunks, and returns where it had to stop.
func (r *Recording) scan() (offset int64, err error) {
	var payload []byte
	for offset = int64(preambleBytes); ; offset += int64(headerBytes + len(payload)) {
		var k kind
		if k, payload, err = readChunk(r.file, offset, payload); err != nil {
			return offset, err
		}
		switch first := offset == int64(preambleBytes); {
		case first != (k == headChunk):
			err = errDamaged
		case k == headChunk:
			err = r.readHead(payload)
		case k == levelChunk:
			err = unpack(payload, func(in *varint.Reader) { r.Settings.Engine.Mesh = decodeLevel(in) })
		case k == ticksChunk:
			err = r.readTicks(offset, payload)
		case k == indexChunk:
			return offset, r.readIndex(offset, payload)
		}
		if err != nil {
			return offset, err
		}
	}
}

func unpack(packed []byte, read func(*varint.Reader)) error {
	plain, err := unpacker().DecodeAll(packed, nil)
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
	if err := unpack(payload, func(in *varint.Reader) { h = readJSON[head](in) }); err != nil {
		return err
	}
	var assignments []settings.Assignment
	for _, s := range h.Settings {
		if key := settings.Key(s[0]); key.Lasts() {
			assignments = append(assignments, settings.Assign("its settings", key, s[1]))
		}
	}
	s, err := settings.Default().With(assignments...)
	s.Engine.Collide = false // the positions are the solver's already
	var c checker
	r.Head = Head{h.Title, h.About, s, geom.Rect{Min: c.point(h.Action[0]), Max: c.point(h.Action[1])}, h.Slice}
	if err = errors.Join(err, c.err); err != nil {
		return fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return nil
}

// ticksOf takes a chunk's tick numbers off its front.
func ticksOf(in *varint.Reader) (ticks []world.Tick) {
	const farthest = 1 << 53
	tick := world.Tick(0)
	for i := range in.Count() {
		by := world.Tick(in.Int())
		if tick += by; i > 0 && by <= 0 || tick < -farthest || tick > farthest {
			in.Fail()
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func (r *Recording) readTicks(offset int64, payload []byte) error {
	in := varint.Reader{Rest: payload}
	ticks := ticksOf(&in)
	if in.Bad || len(ticks) == 0 || len(r.ticks) > 0 && ticks[0] <= r.ticks[len(r.ticks)-1] {
		return errDamaged
	}
	r.chunks, r.ticks = append(r.chunks, place{offset, len(r.ticks)}), append(r.ticks, ticks...)
	return nil
}

// readIndex confirms that no chunk is missing, and that the file ends where it should.
func (r *Recording) readIndex(offset int64, payload []byte) error {
	var (
		x       index
		c       checker
		trailer [trailerBytes]byte
	)
	if err := unpack(payload, func(in *varint.Reader) { x = readJSON[index](in) }); err != nil {
		return err
	}
	end := offset + int64(headerBytes+len(payload))
	if err := readFull(r.file, trailer[:], end); err != nil {
		return err
	}
	r.drained = c.findings(x.Drained)
	listed := slices.EqualFunc(x.Offsets, r.chunks, func(offset int64, p place) bool { return offset == p.offset })
	if c.err != nil || !listed || int64(order.Uint64(trailer[:])) != offset || end+trailerBytes != r.file.Size() {
		return errDamaged
	}
	return nil
}

// Config returns the configuration that the recording was made under.
func (r *Recording) Config() engine.Config { return r.Settings.Engine }

// IsSlice reports whether the recording starts in the middle of a run.
func (r *Recording) IsSlice() bool { return r.Slice }

// Len returns how many ticks there are.
func (r *Recording) Len() int { return len(r.ticks) }

// Tick returns the number of a step.
func (r *Recording) Tick(step int) world.Tick { return r.ticks[step] }

// Commands returns what makes a step's moves again. The caller must not change them.
func (r *Recording) Commands(step int) []engine.Command {
	if c, t := r.at(step); step == 0 {
		return slices.Concat(c.start, t.commands)
	}
	return r.RecordedCommands(step)
}

// RecordedCommands is Commands without those that set the scene for a slice.
func (r *Recording) RecordedCommands(step int) []engine.Command {
	_, t := r.at(step)
	return t.commands
}
