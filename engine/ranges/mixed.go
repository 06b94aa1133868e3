package ranges

// Channel is one stream of range events, with replicas and a depot of its own.
// Every strategy but Mixed has only Visual, and judges combat by it too.
type Channel uint8

// The channels.
const (
	Visual Channel = iota
	Combat
)

func (c Channel) String() string { return [...]string{"visual", "combat"}[c] }

// mixedChannels runs the same moves twice. What is shown may be wrong for a
// moment and takes the cheap way; what decides a hit may not.
func mixedChannels() []Strategy {
	return []Strategy{Visual: B, Combat: A2}
}
