package timestamp

import "regexp"

const (
	datePattern = `\d{1,4}[-./]\d{1,2}(?:[-./]\d{1,4})?(?:[T_-]| +)|` +
		`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:` + monthPattern + ` +\d{1,2},? (?:\d{4} )?|\d{1,2}[ /-]` + monthPattern + `[ /-]\d{4} )`
	monthPattern = `(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)`
)

var leadingTime = regexp.MustCompile(`^(?:(?:` + datePattern + `)\d{1,2}[:.]\d\d[:.]\d\d|\d{1,2}:\d\d:\d\d)(?:[.,:]\d+)?(?: ?[AP]M)?(?:Z|[+-]\d\d:?\d\d)?`)

// Finder finds a date-time at the start of some text. It is fast when each time has the
// same form as the time before it. The zero Finder is ready to use.
type Finder struct{ last string }

// Prefix returns the date-time with which text starts, or "".
func (f *Finder) Prefix(text string) string {
	if n := len(f.last); n == 0 || len(text) <= n || !sameForm(text[:n], f.last) || text[n] != ' ' && text[n] != ']' || text[n] == ' ' && hasAMOrPM(text[n+1:]) {
		found := leadingTime.FindString(text)
		if found != "" {
			f.last = found
		}
		return found
	}
	return text[:len(f.last)]
}

func hasAMOrPM(text string) bool { return len(text) >= 2 && (text[:2] == "AM" || text[:2] == "PM") }

// sameForm reports whether two texts of equal length differ only in the values of their digits.
func sameForm(a, b string) bool {
	for i := range len(a) {
		if a[i] != b[i] && (a[i]-'0' > 9 || b[i]-'0' > 9) {
			return false
		}
	}
	return true
}
