package check_test

import (
	"encoding/json"
	"strings"
	"testing"

	"aoiviz/internal/report"
)

const cell = `
ticks: 60
walls: [{from: [3, 3], to: [-3, 3]}, {from: [-3, 3], to: [-3, -3]}, {from: [-3, -3], to: [3, -3]}, {id: gate, door: true, from: [3, -3], to: [3, 3]}]
entities: [{id: hero, player: true, shape: {kind: capsule}}]
script:
  - {tick: 2, entity: hero, navigate: [10, 0], speed: 6}
`

func TestATargetWithNoRouteIsReported(t *testing.T) {
	r := run(t, cell)
	if !r.OK || len(r.FailedRoutes) != 1 {
		t.Fatalf("ok = %t, and failed routes = %+v", r.OK, r.FailedRoutes)
	}
	if f := r.FailedRoutes[0]; f.Entity != "hero" || f.From != 2 || f.To != 59 || f.Cause != "unreachable" || f.Short < 7.4 || f.Short > 7.45 {
		t.Errorf("%+v", f)
	}
	if text := (report.Check{Result: r}).String(); !strings.Contains(text, "ticks 2 to 59: hero has no way to [10, 0, 0]") {
		t.Error(text)
	}
}

func TestARouteThatIsFoundLaterIsNotReported(t *testing.T) {
	encoded, err := json.Marshal(run(t, cell+"  - {tick: 20, door: gate, open: true}"))
	if err != nil || strings.Contains(string(encoded), "failed_routes") {
		t.Error(string(encoded), err)
	}
}
