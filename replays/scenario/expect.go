package scenario

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
)

// Expectation is that one player does, or does not, see one subject or one
// of its fields at the end of a tick.
type Expectation struct {
	Tick              world.Tick
	Observer, Subject string
	Field             string // or ""
	Sees              bool
	Line              int
}

func (p *parser) expect(item yamlx.Value) {
	common := Expectation{Line: item.Place().Line}
	var expectations []Expectation
	subjects := func(sees bool) func(yamlx.Value) {
		return func(v yamlx.Value) {
			ids := []yamlx.Value{v}
			if v.IsList() {
				ids = v.List()
			}
			for _, id := range ids {
				expectations = append(expectations, p.subject(id, sees))
			}
		}
	}
	item.Read(yamlx.Fields{
		"tick":     func(v yamlx.Value) { common.Tick = world.Tick(v.Int(0, settings.MaxTicks)) },
		"observer": func(v yamlx.Value) { common.Observer = p.id(v) },
		"sees":     subjects(true),
		"hides":    subjects(false),
	})
	if common.Observer == "" || len(expectations) == 0 {
		item.Fail("needs an observer, and something that it sees or hides")
	}
	for _, e := range expectations {
		if e.Sees && e.Subject == common.Observer {
			item.Fail("nothing observes itself")
		}
		common.Subject, common.Field, common.Sees = e.Subject, e.Field, e.Sees
		p.Expectations = append(p.Expectations, common)
	}
}

// subject reads an id, or an id and a field with a dot between.
func (p *parser) subject(v yamlx.Value, sees bool) Expectation {
	text := v.Text()
	if dot := strings.LastIndexByte(text, '.'); !p.known[text] && dot > 0 && p.known[text[:dot]] {
		if field := text[dot+1:]; p.schema.Index(field) < 0 {
			v.Fail("there is no field %s; %s", textio.Quote(field), textio.Suggest(field, p.schema.Names(1<<len(p.schema)-1)))
		}
		return Expectation{Subject: text[:dot], Field: text[dot+1:], Sees: sees}
	}
	return Expectation{Subject: p.id(v), Sees: sees}
}

// Check returns why the expectation fails at the end of its tick,
// or "" if it holds.
func (x Expectation) Check(e document.View) (cause string) {
	if observer, alive := e.Lookup(x.Observer); !alive || !e.Frame().World.Bodies[observer].Player {
		return x.Observer + " is not a live player"
	}
	a := explain.Ask(e, x.Observer, x.Subject)
	rule := slices.IndexFunc(a.Rules, func(r explain.Rule) bool { return r.Field == x.Field })
	failed := slices.IndexFunc(a.Stages, func(s explain.Stage) bool { return s.Passed != nil && !*s.Passed })
	switch sees := a.Visible && (x.Field == "" || slices.Contains(a.Fields, x.Field)); {
	case sees == x.Sees:
		return ""
	case a.Visible && rule >= 0:
		return fmt.Sprintf("its audience is %s: %s", a.Rules[rule].Audience, a.Rules[rule].Reason)
	case !a.Visible && failed >= 0:
		return fmt.Sprintf("it fails the %s stage: %s", a.Stages[failed].Name, a.Stages[failed].Detail)
	}
	return fmt.Sprintf("it is %.2f m away, and %s", *a.Distance, a.Outlook)
}
