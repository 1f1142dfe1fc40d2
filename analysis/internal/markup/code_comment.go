package markup

import "strings"

// codeComment reads one comment as plain text, apart from all that is around it.
func (b *builder) codeComment(c comment) {
	text := strings.TrimSuffix(b.src[c.Start:c.End], c.closer)
	if c.closer == "*/" {
		text = strings.TrimRight(text, "*")
	}
	masked := []byte(text)
	for i, l := range splitLines(text) {
		n := skipAny(l.text, 0, c.marks)
		switch {
		case c.closer == "" && isPragma(l.text[n:]):
			n = len(l.text)
		case c.closer == "":
			n = skipAny(l.text, n, "!'|") // marks of documentation comments
		case i > 0 && c.closer == "*/":
			n = skipAny(l.text, 0, "*")
		case i > 0:
			n = 0
		}
		blank(masked[l.Start : l.Start+n])
	}
	inner := &builder{src: string(masked)}
	inner.plainText(true, inner.commentInline)
	for _, block := range inner.mask.Blocks {
		for i := range block.Pieces {
			block.Pieces[i].Start += c.Start
			block.Pieces[i].End += c.Start
		}
		b.mask.Blocks = append(b.mask.Blocks, block)
	}
	for _, s := range inner.mask.Comments {
		b.mask.Comments = append(b.mask.Comments, Span{c.Start + s.Start, c.Start + s.End})
	}
}

// isPragma reports whether a line comment is for a tool: #!/bin/sh, //go:build, # noqa.
func isPragma(body string) bool {
	word := skipWhile(body, 0, isLetter)
	if strings.HasPrefix(body, "!/") || word > 0 && byteAt(body, word) == ':' && isLetter(byteAt(body, word+1)) {
		return true
	}
	for _, tool := range []string{"eslint-", "noqa", "nolint", "type: ", "pylint:", "pragma:", "shellcheck ", "SPDX-", "-*-", "+build "} {
		if strings.HasPrefix(strings.TrimLeft(body, " "), tool) {
			return true
		}
	}
	return false
}

// commentInline reads the markup of documentation comments: `code`, {@link x}, <tags> and escapes.
func (b *builder) commentInline(i, end int) int {
	src := b.src[:end]
	next := byteAt(src, i+1)
	switch {
	case src[i] == '{' && next == '@':
		return b.opaque(i, max(i, balanced(src, i)))
	case src[i] == '[' && isLetter(next): // a link to a name
		if stop := skipWhile(src, i+1, isLabelPart); byteAt(src, stop) == ']' {
			return b.opaque(i, stop+1)
		}
	case src[i] == '\\' && isPunct(next):
		return b.opaque(i, i+2)
	case src[i] == '<' && (isLetter(next) || next == '/'):
		stop := after(src, i, ">")
		if stop > 0 && (src[i:stop] == "<code>" || src[i:stop] == "<c>") {
			return b.opaque(i, max(stop, after(src, stop, "</"+src[i+1:stop])))
		}
		if stop > 0 && !strings.Contains(src[i:stop], "\n") {
			return b.opaque(i, stop)
		}
	}
	return b.backticks(i, end)
}

// docTagLength returns the length of the "@param {type} name" or ":param name:" that starts a line, or 0.
func docTagLength(text string) int {
	if len(text) < 2 || !oneOf(text[0], `@\:`) || !isLetter(text[1]) {
		return 0
	}
	if text[0] == ':' {
		return fieldLength(text)
	}
	tag := skipWhile(text, 1, isLetter)
	end := skipSpace(text, tag)
	if byteAt(text, end) == '{' {
		end = skipSpace(text, max(end, balanced(text, end)))
	}
	switch text[1:tag] {
	case "param", "tparam", "throws", "exception", "property", "field", "arg":
		return skipWhile(text, end, func(c byte) bool { return !isSpace(c) })
	case "return", "returns", "brief", "note", "deprecated", "description", "remarks", "summary":
		return end
	}
	return len(text)
}

// looksLikeCode catches code that has been commented out.
func looksLikeCode(text string) bool {
	if text == "" {
		return false
	}
	name := skipWhile(text, 0, func(c byte) bool { return isAlnum(c) || oneOf(c, "_.[]") })
	operator := strings.TrimLeft(text[name:], " :+-")
	last := text[len(text)-1]
	return last == '{' || text[0] == '}' || strings.HasPrefix(text, "$ ") || strings.Contains(text, " := ") ||
		last == ';' && strings.ContainsAny(text, "(=") && !strings.Contains(text, ". ") ||
		name > 0 && (strings.HasPrefix(operator, "= ") || byteAt(text, name) == '(' && last == ')')
}
