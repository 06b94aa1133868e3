package check

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// FailedRoute is a navigate step that had no way to its target when the step or the run ended.
type FailedRoute struct {
	Entity  string     `json:"entity"`
	From    world.Tick `json:"from"`
	To      world.Tick `json:"to"`
	Target  [3]float64 `json:"target"`  // in metres
	Nearest [3]float64 `json:"nearest"` // where the entity stops
	Short   float64    `json:"short"`   // the distance from Nearest to Target
	Cause   string     `json:"cause"`   // the name of Status

	Status engine.RouteStatus `json:"-"`
}

// routeWatcher collects the FailedRoutes of a run.
type routeWatcher struct {
	failed []*FailedRoute
	latest map[string]*FailedRoute // by entity, for the routes that were failing on the previous tick
}

func (w *routeWatcher) addTick(f *engine.Frame, routes []engine.Route) {
	if len(routes) == 0 && len(w.latest) == 0 {
		return
	}
	previous := w.latest
	w.latest = map[string]*FailedRoute{}
	for _, r := range routes {
		id, nearest := f.ID(r.Entity), r.End
		failure := previous[id]
		if failure == nil || failure.Target != metres(r.Target) {
			if r.Status == engine.RouteFound {
				continue
			}
			failure = &FailedRoute{Entity: id, From: f.Tick, Target: metres(r.Target)}
			w.failed = append(w.failed, failure)
		}
		if r.Status == engine.RouteBlocked {
			nearest = f.World.Bodies[r.Entity].Pos
		}
		shortCm := geom.Vec{X: r.Target.Vec().Sub(nearest.Vec()).Len()}.Point().X
		failure.To, failure.Nearest, failure.Short = f.Tick, metres(nearest), geom.Metres(shortCm)
		if failure.Status, failure.Cause = r.Status, r.Status.String(); r.Status != engine.RouteFound {
			w.latest[id] = failure
		}
	}
}

// result leaves out the routes for which a way was found later, such as through a door that opened.
func (w *routeWatcher) result() (failed []FailedRoute) {
	for _, r := range w.failed {
		failed = append(failed, *r)
	}
	return slices.DeleteFunc(failed, func(r FailedRoute) bool { return r.Status == engine.RouteFound })
}

func metres(p geom.Point) [3]float64 {
	return [3]float64{geom.Metres(p.X), geom.Metres(p.Y), geom.Metres(p.Z)}
}
