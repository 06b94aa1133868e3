package scenario

import (
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
)

func (p *parser) expect(item yamlx.Value) {
	common := document.Expectation{Line: item.Place().Line}
	var expectations []document.Expectation
	subjects := func(sees bool) func(yamlx.Value) {
		return func(v yamlx.Value) {
			for _, id := range v.OneOrMany() {
				expectations = append(expectations, p.subject(id, sees))
			}
		}
	}
	until := world.Tick(-1)
	item.Read(yamlx.Fields{
		"tick":     func(v yamlx.Value) { common.Tick = world.Tick(v.Int(0, settings.MaxTicks)) },
		"until":    func(v yamlx.Value) { until = world.Tick(v.Int(0, settings.MaxTicks)) },
		"observer": func(v yamlx.Value) { common.Observer = p.id(v) },
		"team":     func(v yamlx.Value) { common.Team = v.Text() },
		"sees":     subjects(true),
		"hides":    subjects(false),
	})
	switch {
	case common.Observer == "" && common.Team == "" || len(expectations) == 0:
		item.Fail("an expectation needs an observer or a team, and a list under sees or hides")
	case common.Observer != "" && common.Team != "":
		item.Fail("an expectation has both an observer and a team; remove one of them")
	case until >= 0 && until < common.Tick:
		item.Fail("until (%d) is before tick (%d); until is the last tick on which the expectation must hold", until, common.Tick)
	case until > common.Tick:
		common.Until = until
	}
	for _, e := range expectations {
		if e.Sees && e.Subject == common.Observer {
			item.Fail("an entity never sees itself; remove the observer from sees")
		}
		common.Subject, common.Field, common.Sees = e.Subject, e.Field, e.Sees
		p.Expectations = append(p.Expectations, common)
	}
}

// subject reads an id, or an id and a field, as in "boss.hp".
func (p *parser) subject(v yamlx.Value, sees bool) document.Expectation {
	text := v.Text()
	if dot := strings.LastIndexByte(text, '.'); !p.known(text) && dot > 0 && p.known(text[:dot]) {
		if field := text[dot+1:]; p.schema.Index(field) < 0 {
			v.Fail("there is no field %s; %s", textio.Quote(field), textio.Suggest(field, p.schema.Names(1<<len(p.schema)-1)))
		}
		return document.Expectation{Subject: text[:dot], Field: text[dot+1:], Sees: sees}
	}
	return document.Expectation{Subject: p.id(v), Sees: sees}
}
