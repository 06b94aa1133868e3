package engine_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// messages runs a tick, and describes what happened to each message to hero's client about another entity.
func (r *run) messages(commands ...engine.Command) (lines []string) {
	r.step(commands...)
	for _, m := range r.Frame().Net.Receipts {
		if m.Client == 0 && m.Serial != 0 {
			lines = append(lines, fmt.Sprintf("%v g%d v%d %v", m.Kind, m.Generation, m.Version, m.Fate))
		}
	}
	return lines
}

func (r *run) belief(serial int32) *replication.Belief { return r.Client(0).Belief(serial) }

// linkOrder makes the link delay, drop or repeat the next message to hero about wolf.
func linkOrder(verb replication.Verb, ticks int) engine.Command {
	return engine.Order("hero", replication.Order{Verb: verb, Text: "wolf", Ticks: ticks})
}

func setAppearance(value string) engine.Command { return engine.SetValue("wolf", "appearance", value) }

func (r *run) wantNoFindings(t *testing.T) {
	t.Helper()
	if found := append(r.findings(), r.Drain()...); len(found) > 0 {
		t.Errorf("%+v", found[0])
	}
}

func TestEarlyDeltasWaitAndLateOnesAreDropped(t *testing.T) {
	r, _ := startPair(10, npc)
	wantEvents(t, r.messages(linkOrder(replication.Repeat, 3), setAppearance("a")), "delta g1 v2 sent", "delta g1 v2 applied")
	wantEvents(t, r.messages(linkOrder(replication.Delay, 3), setAppearance("b")), "delta g1 v3 sent")
	wantEvents(t, r.messages(setAppearance("c")), "delta g1 v4 sent", "delta g1 v4 buffered")
	wantEvents(t, r.messages(), "delta g1 v2 stale")
	wantEvents(t, r.messages(), "delta g1 v3 applied", "delta g1 v4 applied")
	r.wantNoFindings(t)
}

func TestAMissingVersionIsRequestedAgain(t *testing.T) {
	r, _ := startPair(10, npc)
	r.idle(4)
	r.step(linkOrder(replication.Drop, 0), setAppearance("lost"))
	wantEvents(t, r.messages(wolfAt(11)), "delta g1 v3 sent", "delta g1 v3 buffered")
	r.idle(3)
	wantEvents(t, r.messages(), "delta g1 v4 sent", "delta g1 v4 applied", "delta g1 v3 stale")
	if b := r.belief(1); b.Values[1] != "lost" || b.Pos != at(11, 0) {
		t.Errorf("belief = %+v", b)
	}
}

func TestAFullBufferForcesAResync(t *testing.T) {
	config := engine.DefaultConfig()
	config.Net.LatencyTicks = 10 // so that the buffer fills before any request is answered
	r := start(config)
	r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("wolf", at(10, 0), npc))
	r.step(linkOrder(replication.Drop, 0), wolfAt(9))
	resyncs := 0
	for i := range 40 {
		r.step(wolfAt(float64(i)))
		if r.belief(1) != nil && r.belief(1).Buffered() > 8 {
			t.Fatal("the buffer has no bound")
		}
		resyncs += len(slices.DeleteFunc(slices.Clone(r.Frame().Net.Changes), func(c replication.Change) bool { return c.Kind != replication.Resynced }))
	}
	if r.wantNoFindings(t); resyncs == 0 {
		t.Error("no resync")
	}
}

func TestALateMessageDoesNothingToTheNextGeneration(t *testing.T) {
	r, _ := startPair(10, npc)
	r.step(linkOrder(replication.Delay, 3), wolfAt(11))
	wantEvents(t, r.messages(linkOrder(replication.Delay, 2), engine.Despawn("wolf"), engine.Spawn("wolf", at(20, 0), npc)),
		"delete g1 v0 sent", "snapshot g2 v1 sent", "snapshot g2 v1 applied")
	r.step()
	wantEvents(t, r.messages(), "delta g1 v2 stale", "delete g1 v0 stale")
	if b := r.belief(1); !b.Alive || b.Generation != 2 || b.Pos != at(20, 0) {
		t.Errorf("belief = %+v", b)
	}
}

func TestANewPlayerGetsOneSnapshotPerEntityAndNoHiddenData(t *testing.T) {
	r := start(engine.DefaultConfig())
	blue := engine.Traits{Standing: world.Standing{Team: "blue", Hidden: true}}
	r.step(engine.Spawn("wolf", at(5, 0), npc), engine.Spawn("assassin", at(1, 0), blue), engine.SetValue("wolf", "inventory", "a secret"))
	r.step(engine.Spawn("hero", at(0, 0), engine.Traits{Player: true, Standing: world.Standing{Team: "red"}}), setAppearance("new"))

	sent, codec := r.Frame().Net.Sent[0].Bytes, wire.NewCodec(r.Config().Interest.Fields)
	if bytes.Contains(sent, []byte("assassin")) || bytes.Contains(sent, []byte("secret")) {
		t.Errorf("sent %q", sent)
	}
	var got []string
	for m := range codec.Messages(sent, new(wire.Message)) {
		codec.Values(m, func(field int, value []byte) {
			if field == 1 {
				got = append(got, fmt.Sprintf("%v %s %s", m.Kind, m.ID(), value))
			}
		})
	}
	// The field that changed on the tick of entry is in the snapshot, and in no delta.
	wantEvents(t, got, "snapshot wolf new", "snapshot hero ")
	if r.idle(20); len(r.Frame().Net.Sent[0].Bytes) > 0 || r.Client(2).Belief(0).Version != 1 || r.Client(2).Belief(0).Known != 0b11 {
		t.Errorf("belief = %+v, want the first version, with three fields unknown", r.Client(2).Belief(0))
	}
}

func TestALostLeaveAndReturnEndsInASnapshot(t *testing.T) {
	r, _ := startPair(10, npc)
	r.step(linkOrder(replication.Drop, 0), wolfAt(70))
	r.step(linkOrder(replication.Drop, 0), wolfAt(20), setAppearance("changed"))
	var messages []string
	for range 10 {
		messages = append(messages, r.messages()...)
	}
	if b := r.belief(1); !slices.Equal(messages, []string{"snapshot g1 v2 sent", "snapshot g1 v2 applied"}) || b.Pos != at(20, 0) || b.Values[1] != "changed" {
		t.Errorf("messages = %q, belief = %+v", messages, b)
	}
}

func TestATightBudgetDelaysButEvictsNothing(t *testing.T) {
	config := engine.DefaultConfig()
	config.Net.BudgetBytes = 24 // a snapshot here is about 20 bytes
	r := start(config)
	spawns := []engine.Command{engine.Spawn("hero", at(0, 0), player)}
	for i := range 100 {
		spawns = append(spawns, engine.Spawn(fmt.Sprint("e", i), at(float64(i%40), 1), npc))
	}
	entered := 0
	for tick := range 101 {
		r.step(spawns...)
		spawns = nil
		if n := len(r.Frame().Net.Sent[0].Bytes); n > 24 || len(r.Visible(0)) != 100 {
			t.Fatalf("tick %d: %d bytes, %d visible", tick, n, len(r.Visible(0)))
		}
		for _, c := range r.Frame().Net.Changes {
			entered += map[replication.ChangeKind]int{replication.Entered: 1, replication.Left: -1000}[c.Kind]
		}
	}
	if entered != 100 {
		t.Errorf("%d entered", entered)
	}
}

func TestImportanceGoesFirstAndNothingStarves(t *testing.T) {
	config := engine.DefaultConfig()
	config.Net.BudgetBytes = 20 // one delta
	r := start(config)
	r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("wolf", at(10, 0), npc),
		engine.Spawn("boss", at(20, 0), engine.Traits{Standing: world.Standing{Importance: 5}}))
	for i := range 120 {
		r.step(wolfAt(10+float64(i%2)), engine.Place("boss", at(20+float64(i%2), 0)))
	}
	if wolf, boss := r.belief(1).Version, r.belief(2).Version; wolf < 10 || boss < 3*wolf {
		t.Errorf("wolf had %d updates and boss %d", wolf, boss)
	}
}

func TestAFullEventQueueRefusesNewEvents(t *testing.T) {
	r, _ := startPair(10, engine.Traits{Standing: world.Standing{Owner: "hero"}})
	commands := []engine.Command{engine.Order("hero", replication.Order{Verb: replication.Disconnect})}
	for i := range replication.MaxEvents + 1 {
		commands = append(commands, engine.Order("wolf", replication.Order{Verb: replication.Reward, Text: fmt.Sprint(i)}))
	}
	if r.step(commands...); len(r.Frame().Net.Refused) != 1 || r.Frame().Net.Refused[0].Client != "hero" {
		t.Errorf("refused = %+v", r.Frame().Net.Refused)
	}
	r.wantNoFindings(t)
}

func TestRewardsArriveOnceAndInOrderOnABadLink(t *testing.T) {
	config := engine.DefaultConfig()
	config.Net = badLink
	r := start(config)
	r.step(engine.Spawn("hero", at(0, 0), player))
	next := 0
	for tick := range 600 {
		commands := []engine.Command{engine.Order("hero", replication.Order{Verb: map[bool]replication.Verb{false: replication.Connect, true: replication.Disconnect}[tick%50 > 40]})}
		if tick < 100 {
			commands = append(commands, engine.Order("hero", replication.Order{Verb: replication.Reward, Text: fmt.Sprint(tick)}))
		}
		r.step(commands...)
		for _, c := range r.Frame().Net.Changes {
			if c.Kind == replication.Rewarded {
				if c.Text != fmt.Sprint(next) {
					t.Fatalf("reward %s came in place of %d", c.Text, next)
				}
				next++
			}
		}
	}
	if next != 100 {
		t.Errorf("%d rewards arrived", next)
	}
}

// revocationDelay runs ticks with no commands, and returns the greatest RevocationTicks from the last Frame on.
func (r *run) revocationDelay(ticks int) int {
	delay := r.Frame().Oracle.RevocationTicks
	for range ticks {
		r.step()
		delay = max(delay, r.Frame().Oracle.RevocationTicks)
	}
	return delay
}

func TestRevocationDelayIsMeasuredFromTheTruth(t *testing.T) {
	red, blue := engine.Traits{Standing: world.Standing{Team: "red"}}, engine.Traits{Standing: world.Standing{Team: "blue"}}
	hidden := engine.Traits{Standing: world.Standing{Hidden: true}}
	for _, c := range []struct {
		name          string
		latency, wait int
		lazy          bool
		loss          engine.Command
		want          int
	}{
		{"an entity", 0, 10, false, engine.Set("wolf", hidden), 0},
		{"a field", 0, 10, false, engine.Set("wolf", blue), 0},
		{"an entity, with latency", 3, 10, false, engine.Set("wolf", hidden), 3},
		{"a field, with latency", 3, 10, false, engine.Set("wolf", blue), 3},
		{"a generation, with latency", 3, 10, false, engine.Spawn("wolf", at(10, 0), red), 3},
		{"an entity whose snapshot is still in flight", 3, 0, false, engine.Set("wolf", hidden), 3},
		{"an entity that is never revoked", 0, 10, true, engine.Set("wolf", hidden), 21},
		{"a field that is never revoked", 0, 10, true, engine.Set("wolf", blue), 21},
	} {
		config := engine.DefaultConfig()
		config.Net.LatencyTicks, config.Faults[engine.LazyRevoke] = c.latency, c.lazy
		r := start(config)
		r.step(engine.Spawn("hero", at(0, 0), engine.Traits{Player: true, Standing: red.Standing}), engine.Spawn("wolf", at(10, 0), red))
		r.idle(c.wait)
		r.step(c.loss)
		if got := r.revocationDelay(20); got != c.want {
			t.Errorf("%s: delay = %d, want %d", c.name, got, c.want)
		}
	}
}

func TestAnOptionalFieldIsUnknownUntilItFollows(t *testing.T) {
	const position, appearance = 0, 1
	for _, c := range []struct {
		budget   int
		optional bool
		follows  bool
	}{{40, true, true}, {40, false, false}, {1000, true, false}, {0, true, false}} {
		config := engine.DefaultConfig()
		config.Net.BudgetBytes, config.Interest.Fields[appearance].Optional = c.budget, c.optional
		r := start(config)
		r.step(engine.Spawn("hero", at(0, 0), player))
		r.idle(5)
		fur := strings.Repeat("grey ", 20)
		r.step(engine.Spawn("wolf", at(10, 0), npc), setAppearance(fur))
		if b := r.belief(1); !b.Alive || !b.Known.Has(position) || b.Known.Has(appearance) == c.follows {
			t.Errorf("%+v: on entering, belief = %+v", c, b)
		}
		if r.idle(5); !r.belief(1).Known.Has(appearance) || r.belief(1).Values[appearance] != fur {
			t.Errorf("%+v: later, belief = %+v", c, r.belief(1))
		}
		r.wantNoFindings(t)
	}
}
