package markup

import (
	"strings"
	"unicode"
)

// startsToken reports whether an address may follow the byte.
func startsToken(before byte) bool {
	return isSpace(before) || before >= 0x80 || oneOf(before, `("'<[`)
}

// addressLength returns the length of the URL, e-mail address, file path, call() or
// command-line flag that starts s, or 0. They are prose in no format.
func addressLength(s string) int {
	head := skipWhile(s[:min(len(s), 256)], 0, isAlnum)
	if !oneOf(byteAt(s, head), ":./@-_+~(") {
		return 0
	}
	if head > 0 && strings.HasPrefix(s[head:], "://") || strings.HasPrefix(s, "www.") || strings.HasPrefix(s, "mailto:") {
		if n := urlLength(s); n > head+3 {
			return n
		}
		return 0
	}
	end := skipWhile(s[:min(len(s), 256)], 0, func(c byte) bool { return isAlnum(c) || oneOf(c, "./@-_+~") })
	if head > 0 && strings.HasPrefix(s[end:], "()") {
		return end + len("()")
	}
	token := strings.TrimRight(s[:end], ".-_~+")
	if isEmail(token) || isPath(token) || len(token) > 3 && strings.HasPrefix(token, "--") && isLetter(token[2]) {
		return len(token)
	}
	return 0
}

// urlLength stops before the brackets and punctuation of the sentence around the URL.
func urlLength(s string) int {
	end, depth := len(s), 0
	for i, r := range s {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth < 0 || unicode.IsSpace(r) || strings.ContainsRune("<>[]\"`{}|\\", r) || r > unicode.MaxASCII && unicode.IsPunct(r) {
			end = i
			break
		}
	}
	return len(strings.TrimRight(s[:end], ".,;:!?'*_~"))
}

func isEmail(token string) bool {
	name, host, found := strings.Cut(token, "@")
	return found && name != "" && isAlnum(name[0]) && strings.Contains(host, ".")
}

// isPath tells ./run, /usr/bin and docs/a.md from and/or, 1/2.5 and /italics/.
func isPath(token string) bool {
	slash := strings.LastIndexByte(token, '/')
	if slash <= 0 {
		return false
	}
	if strings.HasPrefix(token, "./") || strings.HasPrefix(token, "../") || strings.HasPrefix(token, "~/") {
		return true
	}
	if token[0] == '/' {
		return strings.Contains(strings.Trim(token, "/"), "/")
	}
	dot := strings.LastIndexByte(token, '.')
	return isAlnum(token[0]) && dot > 1 && isLetter(byteAt(token, dot+1)) && isLetter(byteAt(token, dot+2))
}
