package replication

import "slices"

// interner lets the clients that have decoded the same id or the same values share one copy in
// memory. It remembers the latest id and values of each Serial.
type interner struct{ bySerial []interned }

type interned struct {
	id     string
	values []string
}

func (in *interner) latest(serial int32) *interned {
	in.bySerial = append(in.bySerial, make([]interned, max(int(serial)+1-len(in.bySerial), 0))...)
	return &in.bySerial[serial]
}

// id returns a string that is equal to id.
func (in *interner) id(serial int32, id string) string {
	latest := in.latest(serial)
	if latest.id != id {
		latest.id = id
	}
	return latest.id
}

// values returns an immutable copy of values.
func (in *interner) values(serial int32, values []string) []string {
	latest := in.latest(serial)
	if !slices.Equal(latest.values, values) {
		latest.values = slices.Clone(values)
	}
	return latest.values
}
