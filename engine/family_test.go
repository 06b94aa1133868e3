package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

func childOf(parent string) engine.Traits {
	return engine.Traits{Standing: world.Standing{Parent: parent}}
}

// clientChanges runs a tick, and returns what entered and left the clients.
func (r *run) clientChanges(commands ...engine.Command) (changes []string) {
	r.step(commands...)
	for _, c := range r.Frame().Net.Changes {
		if c.Kind == replication.Entered || c.Kind == replication.Left {
			changes = append(changes, fmt.Sprint(c.Kind, " ", c.Subject))
		}
	}
	return changes
}

// startRider spawns a rider on a horse that hero cannot see. The rider has the lower slot, and a
// range of its own that would keep it in view.
func startRider(config engine.Config) *run {
	r, rider := start(config), childOf("horse")
	rider.SeenWithinCm, rider.Importance = 50000, 9
	r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("rider", at(101, 0), rider), engine.Spawn("horse", at(100, 0), npc))
	return r
}

func TestARiderAndItsHorseEnterTogetherOnALossyLink(t *testing.T) {
	for seed := range uint64(60) {
		config := engine.DefaultConfig()
		config.Seed, config.Net = seed, badLink
		config.Net.BudgetBytes = []int{0, 10, 40}[seed%3]
		r := startRider(config)
		var got []string // one entry for each tick with changes
		for tick := range 400 {
			if changes := r.clientChanges(engine.Place("horse", at([]float64{30, 100}[tick/200]+float64(tick%2), 0))); changes != nil {
				got = append(got, fmt.Sprint(changes))
			}
		}
		wantEvents(t, got, "[enter horse enter rider]", "[leave rider leave horse]")
		r.wantNoFindings(t)
	}
}

func TestChildFirstMakesAnOrphan(t *testing.T) {
	config := engine.DefaultConfig()
	config.Net.ChildFirst = true
	r := startRider(config)
	wantEvents(t, r.clientChanges(engine.Place("horse", at(30, 0))), "enter rider", "enter horse")
	dropRider := engine.Order("hero", replication.Order{Verb: replication.Drop, Text: "rider"})
	wantEvents(t, r.clientChanges(dropRider, engine.Place("horse", at(100, 0))), "leave horse")
	var causes []string
	for _, f := range r.findings() {
		causes = append(causes, fmt.Sprint(f.Kind, ": ", f.Cause))
	}
	wantEvents(t, causes, "orphan: rider entered without its parent, horse", "orphan: rider stayed after its parent, horse, had left")
}

func TestAParentThatIsSetOrClearedInViewDecidesHowTheyLeave(t *testing.T) {
	r := start(engine.DefaultConfig())
	r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("horse", at(10, 0), npc), engine.Spawn("rider", at(11, 0), npc))
	wantEvents(t, r.clientChanges(engine.Set("rider", childOf("horse"))))
	wantEvents(t, r.clientChanges(engine.Place("horse", at(100, 0))), "leave rider", "leave horse")
	wantEvents(t, r.clientChanges(engine.Place("horse", at(10, 0))), "enter horse", "enter rider")
	wantEvents(t, r.clientChanges(engine.Set("rider", npc)))
	wantEvents(t, r.clientChanges(engine.Place("horse", at(100, 0))), "leave horse")
	r.wantNoFindings(t)
}

func TestAParentsDeleteRepeatsTheLostDeleteOfItsChild(t *testing.T) {
	r, hidden := startRider(engine.DefaultConfig()), childOf("horse")
	hidden.Hidden = true
	r.step(engine.Place("horse", at(30, 0)))
	dropRider := engine.Order("hero", replication.Order{Verb: replication.Drop, Text: "rider"})
	wantEvents(t, r.clientChanges(dropRider, engine.Set("rider", hidden)))
	wantEvents(t, r.clientChanges(engine.Place("horse", at(100, 0))), "leave rider", "leave horse")
	if slices.ContainsFunc(r.findings(), func(f oracle.Finding) bool { return f.Kind == oracle.Orphan }) {
		t.Errorf("findings = %+v", r.findings())
	}
}

// While the client is offline, a and b swap roles. The client's a is still the child, so it leaves first.
func TestDeletesOfEntitiesThatSwapRolesStayInOrder(t *testing.T) {
	r := start(engine.DefaultConfig())
	r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("a", at(10, 0), childOf("b")), engine.Spawn("b", at(11, 0), npc))
	r.step(engine.Order("hero", replication.Order{Verb: replication.Disconnect}), engine.Despawn("a"))
	r.step(engine.Spawn("a", at(10, 0), npc), engine.Set("b", childOf("a")))
	r.step(engine.Place("a", at(100, 0)))
	wantEvents(t, r.clientChanges(engine.Order("hero", replication.Order{Verb: replication.Connect})), "leave a", "leave b")
	r.wantNoFindings(t)
}
