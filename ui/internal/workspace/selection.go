package workspace

import (
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// Selection is what the user has selected: entities of the running world, and items of the scenario.
// Selecting an entity of the running world deselects the items.
type Selection struct {
	focus     view.Focus
	items     []yamledit.Ref // see ItemSelection.List
	filtering bool           // the timeline shows only the selected entity's events

	hovered        string // the entity under the pointer, which temporarily replaces the subject
	hoverSuspended bool   // the pointer has not moved since a jump, so it is on an entity only by chance
}

// Focus returns the observer, the subject and the selected entity.
func (s *Selection) Focus() view.Focus { return s.focus }

// SelectObserver selects a player, and makes it the observer.
func (s *Selection) SelectObserver(id string) {
	s.focus, s.items = view.Focus{Observer: id, Selected: id, ObserverFixed: true}, nil
}

// SelectSubject selects an entity, and makes it the subject unless it is the observer.
func (s *Selection) SelectSubject(id string) {
	s.focus.Selected, s.items = id, nil
	if id != s.focus.Observer {
		s.focus.Subject = id
	}
}

// Select selects an entity as the observer if it is a player in the snapshot, and otherwise as the subject.
func (s *Selection) Select(id string, snapshot *view.Snapshot) {
	if b, _ := snapshot.Body(id); b.Player {
		s.SelectObserver(id)
	} else {
		s.SelectSubject(id)
	}
}

// SetSubject changes the subject, without selecting it.
func (s *Selection) SetSubject(id string) { s.focus.Subject = id }

// ClearSubject leaves only the observer selected.
func (s *Selection) ClearSubject() {
	s.focus.Subject, s.focus.Selected, s.items = "", s.focus.Observer, nil
}

// SelectRegion shows a Region, and lets any player in that Region be the observer.
func (s *Selection) SelectRegion(name string) { s.focus = view.Focus{Region: name, RegionFixed: true} }

// Clear selects nothing.
func (s *Selection) Clear() { s.focus, s.items = view.Focus{}, nil }

// Rename keeps an entity selected when its id changes.
func (s *Selection) Rename(from, to string) {
	for _, id := range []*string{&s.focus.Observer, &s.focus.Subject, &s.focus.Selected} {
		if *id == from {
			*id = to
		}
	}
}

// ToggleFilter filters the timeline to the selected entity, or stops filtering it.
func (s *Selection) ToggleFilter() { s.filtering, s.focus.ObserverFixed = !s.filtering, true }

// Hover says which entity is under the pointer, or "", and whether the pointer has just moved.
func (s *Selection) Hover(id string, moved bool) {
	s.hovered, s.hoverSuspended = id, s.hoverSuspended && !moved
}

func (s *Selection) selectPair(observer, subject string) {
	selected := observer
	if s.focus.Selected == subject {
		selected = subject // so that a filtered timeline does not change
	}
	s.focus, s.items = view.Focus{Observer: observer, Subject: subject, Selected: selected, ObserverFixed: true}, nil
}

// resolve takes the observer that a snapshot chose by default, unless the user has chosen one since the request.
func (s *Selection) resolve(requested, resolved view.Focus) {
	if requested.Observer == s.focus.Observer && requested.Selected == s.focus.Selected {
		s.focus.Observer, s.focus.Selected = resolved.Observer, resolved.Selected
	}
}

func (s *Selection) focusWithHover() view.Focus {
	f := s.focus
	if s.hovered != "" && s.hovered != f.Observer && !s.hoverSuspended {
		f.Subject = s.hovered
	}
	return f
}

func (s *Selection) filter() string {
	if s.filtering {
		return s.focus.Selected
	}
	return ""
}
