package markup

import "strings"

// skipFrontMatter returns the end of the YAML or TOML that opens a page, or 0.
// It need not be valid. If it is never closed, it ends at the first line that
// does not look like data.
func skipFrontMatter(src string) int {
	start := skipAny(src, 0, "\r\n")
	first := lineEnd(src, start)
	fence := strings.TrimSpace(src[start:first])
	if fence != "---" && fence != "+++" {
		return 0
	}
	lastData, keys, prose := 0, 0, false
	for at := first + 1; at < len(src); {
		end := lineEnd(src, at)
		text := strings.TrimRight(src[at:end], " \t\r")
		switch {
		case text == fence || text == "..." && fence == "---":
			return end
		case isDataKey(text):
			keys++
		case text == "" || oneOf(text[0], " \t-#[]"):
		case keys == 0 && fence == "---":
			return 0 // a horizontal rule, then prose
		default:
			prose = true
		}
		if !prose && isDataKey(text) {
			lastData = end
		}
		at = end + 1
	}
	return lastData
}

func isDataKey(text string) bool {
	key := skipWhile(text, 0, func(c byte) bool { return isAlnum(c) || c >= 0x80 || oneOf(c, `_-."'`) })
	return key > 0 && oneOf(byteAt(text, skipAny(text, key, " ")), ":=")
}
