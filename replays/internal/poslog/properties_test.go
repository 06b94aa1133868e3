package poslog

import (
	"reflect"
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/internal/props"
	"aoiviz/replays/internal/poslog/role"
)

// A property that is not a log column today must need no code here to become one.
func TestAnyPropertyCanBeAColumn(t *testing.T) {
	r := role.Named("radius")
	slot := &role.Properties[r.PropertyIndex()]
	original := *slot
	defer func() { *slot = original }()

	for _, property := range props.All() {
		if property.LogName != "" {
			continue
		}
		*slot = property
		rec := make(record, len(role.Names))
		if rec[r] = "1"; property.Kind == props.Enum {
			rec[r] = property.Choices[len(property.Choices)-1]
		}
		value, err := (&rowParser{scales: slices.Repeat([]float64{1}, len(role.Names))}).parseProperty(rec, r)
		expected, errExpected := property.Parse(rec[r])
		if err != nil || errExpected != nil {
			t.Fatal(property.Key, err, errExpected)
		}
		var got, want engine.Traits
		property.Set(&got, value.toProps(&property))
		property.Set(&want, expected)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s = %s gives %+v, want %+v", property.Key, rec[r], got, want)
		}
	}
}
