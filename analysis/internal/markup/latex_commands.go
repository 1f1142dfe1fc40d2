package markup

import (
	"strings"
	"sync"
)

// latexCommand is how a command takes part in prose. From argumentIsText on, an argument is prose.
type latexCommand uint8

const (
	standsForWord latexCommand = iota // \cite, \ref, and any command that we do not know
	readsAsNothing
	endsParagraph
	argumentIsText
	secondArgumentIsText
	heading
	ownBlock
	footnote
)

var latexCommands = sync.OnceValue(func() map[string]latexCommand {
	kinds := map[string]latexCommand{}
	for kind, names := range map[latexCommand]string{
		readsAsNothing: `label index footnotemark nocite todo marginpar noindent indent centering raggedright raggedleft protect relax xspace
			em bf it sc sl rm sf bfseries itshape scshape slshape upshape rmfamily sffamily normalfont color
			tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge hspace vspace hfill quad qquad linebreak nolinebreak`,
		endsParagraph: `par newline maketitle tableofcontents newpage clearpage cleardoublepage pagebreak smallskip medskip bigskip vfill pause
			hline cline toprule midrule bottomrule cmidrule includegraphics input include usepackage documentclass bibliography
			bibliographystyle printbibliography newcommand renewcommand providecommand newenvironment setlength setcounter author date appendix`,
		argumentIsText:       `emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline mbox text alert hl hyperref enquote`,
		secondArgumentIsText: `href textcolor colorbox hyperlink`,
		heading:              `part chapter section subsection subsubsection paragraph subparagraph title subtitle frametitle framesubtitle`,
		ownBlock:             `caption subcaption abstract footnotetext`,
		footnote:             `footnote thanks`,
	} {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
})

var latexSymbols = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"ldots": "…", "dots": "…", "textellipsis": "…", "textemdash": "—", "textendash": "–", "textbackslash": `\`,
		"textasciitilde": "~", "textasciicircum": "^", "textless": "<", "textgreater": ">", "textbar": "|", "pounds": "£",
		"ss": "ß", "ae": "æ", "oe": "œ", "aa": "å", "o": "ø", "l": "ł", "AE": "Æ", "OE": "Œ", "AA": "Å", "O": "Ø", "L": "Ł",
	}
})

const (
	mathEnvironments     = "equation align alignat flalign gather multline eqnarray displaymath math subequations dmath"
	verbatimEnvironments = "verbatim Verbatim lstlisting minted alltt comment filecontents tikzpicture picture " +
		"algorithmic thebibliography CCSXML"
)

// latexAccent reads \'e, \"{o}, \c{c} or \'{\i} at i. It returns 0 if there is none.
func latexAccent(s string, i int) (end int, letter string) {
	const commands, accents = "'`^\"~=.cvuHrk", "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u0327\u030C\u0306\u030B\u030A\u0328"
	n := strings.IndexByte(commands, byteAt(s, i+1))
	at := i + 2
	braced := byteAt(s, at) == '{'
	if n < 0 || isLetter(commands[n]) && !braced {
		return 0, ""
	}
	if braced {
		at++
	}
	if byteAt(s, at) == '\\' && byteAt(s, at+1) == 'i' {
		at++
	}
	if !isLetter(byteAt(s, at)) || braced && byteAt(s, at+1) != '}' {
		return 0, ""
	}
	letter = s[at:at+1] + string([]rune(accents)[n])
	if braced {
		at++
	}
	return at + 1, letter
}
