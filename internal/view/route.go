package view

import (
	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/textfmt"
)

// Route returns the route of the entity with an id, or nil if that entity is not navigating.
func (snap *Snapshot) Route(id string) *engine.Route {
	for i := range snap.Routes {
		if snap.ID(snap.Routes[i].Entity) == id {
			return &snap.Routes[i]
		}
	}
	return nil
}

// DescribeFailedRoute says why an entity will not reach its target.
func DescribeFailedRoute(id string, r *engine.Route) string {
	if r.Status == engine.RouteBlocked {
		return id + " is blocked on its way"
	}
	problem := textfmt.Either(r.Status == engine.RouteSearchLimit, " found no way within the search limit", " has no way there")
	return id + problem + ", and stops " + textfmt.Metres(geom.Vec{X: r.Target.Vec().Sub(r.End.Vec()).Len()}.Point().X) + " short"
}
