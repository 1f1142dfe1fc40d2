package markup

import "strings"

// GitCommit is a commit message as Git hands it to an editor.
var GitCommit = Syntax{read: func(b *builder) {
	masked := []byte(b.src)
	for _, l := range splitLines(b.src) {
		if l.indent == 0 && (strings.HasSuffix(l.text, "-- >8 ------------------------") || strings.HasPrefix(l.text, "diff --git ")) {
			masked = masked[:l.Start]
			break
		}
		if l.indent == 0 && strings.HasPrefix(l.text, "#") {
			b.mask.Comments = append(b.mask.Comments, l.Span)
			blank(masked[l.Start:l.End])
		} else if l.indent == 0 && isTrailer(l.text) {
			blank(masked[l.Start:l.End])
		}
	}
	b.src = string(masked)
	b.plainText(true, b.backticks)
	if len(b.mask.Blocks) > 0 {
		subject := b.mask.Blocks[0].Span()
		b.mask.Blocks[0].Heading = !strings.Contains(b.src[subject.Start:subject.End], "\n")
	}
}}

// isTrailer reports whether a line is like "Signed-off-by: A" or "Fixes: #1".
func isTrailer(text string) bool {
	key, value, found := strings.Cut(text, ": ")
	if !found || key == "" || key[0] < 'A' || key[0] > 'Z' || strings.Contains(key, " ") {
		return false
	}
	return strings.HasSuffix(strings.ToLower(key), "-by") || key == "Cc" || !strings.Contains(value, " ")
}
