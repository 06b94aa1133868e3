package recording

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"aoiviz/replays/internal/varint"
)

// Err returns the first error found in a chunk that has been decoded. The ticks of such a chunk play as empty ticks.
func (r *Recording) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

func (r *Recording) fail(step int, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err == nil {
		r.err = fmt.Errorf("%s: the recording is damaged near tick %d: %w", r.name, r.ticks[step], err)
	}
}

// chunkAt returns a step and its chunk, from a cache of the most recently used chunks.
func (r *Recording) chunkAt(step int) (*chunk, *tick) {
	const cachedChunks = 3 // one for the playhead, one for the run that goes ahead of it, and one spare
	i := sort.Search(len(r.chunks), func(i int) bool { return r.chunks[i].first > step }) - 1
	first := r.chunks[i].first

	r.mu.Lock()
	var c *chunk
	if j := slices.IndexFunc(r.cache, func(c *chunk) bool { return c.first == first }); j >= 0 {
		c = r.cache[j]
	}
	r.mu.Unlock()
	if c == nil {
		c = r.load(i)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cache = slices.Insert(slices.DeleteFunc(r.cache, func(old *chunk) bool { return old.first == first }), 0, c)
	r.cache = slices.Delete(r.cache, min(len(r.cache), cachedChunks), len(r.cache))
	return c, &c.ticks[step-first]
}

func (r *Recording) load(i int) *chunk {
	first, end := r.chunks[i].first, len(r.ticks)
	if i+1 < len(r.chunks) {
		end = r.chunks[i+1].first
	}
	var d decoder
	_, payload, err := readChunk(r.file, r.chunks[i].offset, nil)
	if in := (varint.Reader{Rest: payload}); err == nil {
		readTickNumbers(&in)
		err = decompress(in.Rest, d.chunk)
	}
	if d.require(len(d.out.ticks) == end-first, "count of ticks"); err != nil || d.err != nil {
		r.fail(first, cmp.Or(err, d.err))
		d.out = chunk{ticks: make([]tick, end-first)}
	}
	if offset := r.chunks[i].eventsOffset; offset > 0 {
		if err := r.loadEvents(offset, d.out.ticks); err != nil {
			r.fail(first, err)
		}
	}
	d.out.first = first
	return &d.out
}

func (r *Recording) loadEvents(offset int64, ticks []tick) error {
	_, payload, err := readChunk(r.file, offset, nil)
	if err != nil {
		return err
	}
	in := varint.Reader{Rest: payload}
	readJSON[logSummary](&in)
	return decompress(in.Rest, func(in *varint.Reader) { decodeEvents(in, ticks) })
}
