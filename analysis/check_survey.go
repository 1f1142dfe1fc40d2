package analysis

import (
	"slices"
	"sort"

	"reword/analysis/internal/lexicon"
)

// A survey holds what each of a document's sentences shows by itself, so it
// holds for a sentence wherever that moves. Its findings weigh the whole document.
type survey struct {
	checker  *Checker
	policy   *policy
	document *Document

	usages  []sentenceUsage
	matches []match
	hard    []Finding
}

// madeFinding is a match's finding, at the offsets that it had when it was made.
type madeFinding struct {
	Finding
	variety   lexicon.Variety
	dismissed bool
}

func (v *survey) silent() bool { return v.document.Format.IsCode() && !v.policy.CheckComments }

// read adds a range of the document's sentences.
func (v *survey) read(from, to int) {
	if v.silent() {
		return
	}
	const newWordsInASentence = 5
	r := reading{seen: make(map[string]*vocable, min(newWordsInASentence*(to-from), usualVocabulary))}
	v.usages = slices.Grow(v.usages, to-from)
	for i := from; i < to; i++ {
		sentence := &v.document.Sentences[i]
		v.checker.read(&r, sentence)
		v.usages = append(v.usages, r.usage())
		if sentence.Quoted && !v.policy.CheckQuotes {
			continue
		}
		v.matches = v.policy.appendMatches(v.matches, &r, i)
		if f, ok := v.policy.hardSentence(&r); ok && !v.policy.dismisses(sentence, f.Span) {
			f.Sentence = i
			v.hard = append(v.hard, f)
		}
	}
}

// keep adds a range of an older survey's sentences, which come next in this document too.
func (v *survey) keep(old *survey, from, to int) {
	if v.silent() {
		return
	}
	moved := len(v.usages) - from
	v.usages = append(v.usages, old.usages[from:to]...)
	// In a short document, any change can decide whether an edit is safe.
	short := min(len(v.document.Source), len(old.document.Source)) <= quickBudget
	matchAt := func(sentence int) int {
		return sort.Search(len(old.matches), func(i int) bool { return old.matches[i].sentence >= sentence })
	}
	for _, m := range old.matches[matchAt(from):matchAt(to)] {
		m.sentence += moved
		m.in = &v.document.Sentences[m.sentence]
		if short {
			m.made = nil
		}
		v.matches = append(v.matches, m)
	}
	for _, f := range old.hard {
		if f.Sentence >= from && f.Sentence < to {
			f.Sentence += moved
			f.Span = v.document.Sentences[f.Sentence].Span
			v.hard = append(v.hard, f)
		}
	}
}

// findings returns the matches that the document does not excuse, and the hard sentences, in source order.
func (v *survey) findings() []Finding {
	d := v.document
	usage := newUsage(d, v.usages, v.matches)
	var findings []Finding
	add := func(f Finding) {
		if !d.Ignored(f.Rule, f.Span) {
			if findings == nil {
				findings = make([]Finding, 0, len(v.matches)+len(v.hard))
			}
			f.Text = d.Source[f.Start:f.End]
			findings = append(findings, f)
		}
	}
	hard := v.hard
	for i := range v.matches {
		m := &v.matches[i]
		for ; len(hard) > 0 && hard[0].Sentence <= m.sentence; hard = hard[1:] {
			add(hard[0])
		}
		if usage.excuses(m, v.policy.Audience) {
			continue
		}
		if variety := usage.variety(); m.made == nil || m.made.variety != variety {
			f := m.finding(d, v.policy, variety)
			m.made = &madeFinding{f, variety, v.policy.dismisses(m.in, f.Span)}
		}
		if !m.made.dismissed {
			add(m.made.movedTo(m.sentence, m.in.Words[m.first].Start))
		}
	}
	for _, f := range hard {
		add(f)
	}
	return findings
}

func (f Finding) movedTo(sentence, start int) Finding {
	f.Sentence = sentence
	shift := start - f.Start
	if shift == 0 {
		return f
	}
	f.Span, f.Edits = f.moved(shift), slices.Clone(f.Edits)
	for i := range f.Edits {
		f.Edits[i] = slices.Clone(f.Edits[i])
		for j := range f.Edits[i] {
			f.Edits[i][j].Span = f.Edits[i][j].moved(shift)
		}
	}
	return f
}

func (s Span) moved(shift int) Span { return Span{s.Start + shift, s.End + shift} }
