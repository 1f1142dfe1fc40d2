package markup

import "strings"

// opensMark reports whether text[i] stands where a mark could open.
func opensMark(text string, i int) bool {
	return !isAlnum(byteAt(text, i-1)) && i+1 < len(text) && text[i+1] != ' '
}

// spelled writes each byte of text for which spell has a spelling in that way.
func spelled(text string, spell func(i int) string) string {
	var out strings.Builder
	for i := range len(text) {
		if s := spell(i); s != "" {
			out.WriteString(s)
		} else {
			out.WriteByte(text[i])
		}
	}
	return out.String()
}

// backslashed puts a backslash before each byte of text that is special where it stands.
func backslashed(text string, special func(i int) bool) string {
	return spelled(text, func(i int) string {
		if special(i) {
			return `\` + text[i:i+1]
		}
		return ""
	})
}
