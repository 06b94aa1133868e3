package analysis

import (
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Coverage is how much of a run the oracle checked.
type Coverage string

// The values of Coverage.
const (
	Full    Coverage = "full"
	Sampled Coverage = "sampled"
	Off     Coverage = "off"
)

// Finding is the JSON form of an [oracle.Finding].
type Finding struct {
	Layer     string      `json:"layer"`
	Channel   string      `json:"channel,omitempty"`
	Kind      string      `json:"kind"`
	Observer  string      `json:"observer"`
	Subject   string      `json:"subject"`
	From      world.Tick  `json:"from"`
	To        *world.Tick `json:"to"` // nil if it lasted to the end of the run
	Tolerated bool        `json:"tolerated"`
	Cause     string      `json:"cause"`
	Likely    string      `json:"likely,omitempty"` // the cause that an audit inferred
	Line      int         `json:"line,omitempty"`   // in an audit, the line of the pair's last row
	Who       string      `json:"-"`                // the result of [oracle.Finding.Who]
}

// NewFinding converts a finding of a run under the given strategy.
func NewFinding(f *oracle.Finding, strategy ranges.Strategy) Finding {
	out := Finding{
		Layer: f.Layer.String(), Kind: f.Kind.String(), Observer: f.Observer, Subject: f.Subject,
		From: f.From, Tolerated: f.Tolerated, Cause: f.Cause, Who: f.Who(),
	}
	if f.Healed {
		out.To = new(f.To)
	}
	if strategy == ranges.Mixed && f.Layer == world.LayerRange {
		out.Channel = f.Channel.String()
	}
	return out
}
