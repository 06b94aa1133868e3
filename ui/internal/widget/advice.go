package widget

import "regexp"

// rewordings replace advice about flags with advice about the window's controls. They apply in order.
var rewordings = []struct {
	flag    *regexp.Regexp
	control string
}{
	{regexp.MustCompile(`; audit --learn works it out from the log`), " against the Boundary tab"},
	{regexp.MustCompile(`without --learn, audit`), "the audit"},
	{regexp.MustCompile(`Save a finding with -o, and run it under a2 or b`), `Click "Simulate these moves", and try the strategies A-2 and B`},
	{regexp.MustCompile(`pass --set log\.rule=([a-z-]+)`), "choose the rule $1 in the settings (the gear)"},
	{regexp.MustCompile(`pass --set log\.up=y`), "press L and choose it as the up axis"},
	{regexp.MustCompile(`pass --set log\.scale( to change that)?`), "press L and set the scale"},
	{regexp.MustCompile(`say what they mean, as in --set log\.events=\S+`), "press L to say what they mean"},
	{regexp.MustCompile(`pass --columns \w+=none(,\w+=none)+`), `press L and set those columns to "not used"`},
	{regexp.MustCompile(`pass --columns (\w+)=none`), `press L and set the $1 column to "not used"`},
	{regexp.MustCompile(`pass --columns (\w+)=.*`), "press L and give it the role $1"},
	{regexp.MustCompile(`(name [a-z ]+) with --columns(?: \S+=COLUMN(?:,…)?)?`), "press L to $1"},
	{regexp.MustCompile(`pass (--set log\.)`), "start aoiviz with $1"}, // the window has no control for the setting
}

// Advice rewords a message that was written for the command line, so that it names the window's own controls.
func Advice(message string) string {
	for _, r := range rewordings {
		message = r.flag.ReplaceAllString(message, r.control)
	}
	return message
}
