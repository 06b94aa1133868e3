package recording

import (
	"encoding/json"

	"aoiviz/replays/internal/varint"
)

// appendJSON appends a value with its length in front.
func appendJSON[T any](b *varint.Buffer, value T) {
	text, _ := json.Marshal(value) // the format's types are plain data, so this cannot fail
	b.Uint(len(text))
	*b = append(*b, text...)
}

func readJSON[T any](r *varint.Reader) (value T) {
	size := r.Count()
	if size > len(r.Rest) || json.Unmarshal(r.Rest[:size], &value) != nil {
		r.Fail()
	} else {
		r.Rest = r.Rest[size:]
	}
	return value
}
