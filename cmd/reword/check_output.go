package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"reword/analysis"
)

var severityLooks = map[analysis.Severity]struct{ color, annotation string }{
	analysis.SeverityHint:    {faint, "notice"},
	analysis.SeverityInfo:    {cyan, "notice"},
	analysis.SeverityWarning: {yellow, "warning"},
	analysis.SeverityError:   {red, "error"},
}

func printFinding(out io.Writer, colors painter, f finding) {
	fmt.Fprintf(out, "%s %s %s %s\n",
		colors.paint(bold, fmt.Sprintf("%s:%d:%d:", printable(f.Path), f.Line, f.Column)),
		colors.paint(severityLooks[f.severity].color, f.severity.String()+":"),
		printable(f.Message),
		colors.paint(faint, "["+f.Rule+"]"))
}

// The escapes of GitHub Actions' workflow commands.
var (
	annotationMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func printAnnotation(out io.Writer, f finding) {
	place := fmt.Sprintf("line=%d,endLine=%d", f.Line, f.end.line)
	if f.end.line == f.Line { // GitHub takes columns only within one line
		place += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.end.column-1)
	}
	fmt.Fprintf(out, "::%s file=%s,%s,title=%s::%s\n", severityLooks[f.severity].annotation,
		annotationProperty.Replace(filepath.ToSlash(filepath.Clean(f.Path))), place, f.Rule, annotationMessage.Replace(f.Message))
}
