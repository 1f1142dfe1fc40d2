package analysis

import (
	"fmt"
	"slices"
	"strings"

	"reword/analysis/internal/lexicon"
)

// match is a listed word or phrase in a sentence. The rest of the document may yet excuse it.
type match struct {
	*listing
	sentence int
	// The match covers the words from first to end-1.
	first, end    int
	head          *vocable
	forms         lexicon.Forms
	before, after string
	banned        bool
	in            *Sentence
	look
	term string // see asTerm
	// made is the match as a finding, once that has been needed.
	made *madeFinding
}

func (p *policy) appendMatches(matches []match, r *reading, sentence int) []match {
	found := len(matches)
	for i := 0; i < len(r.Words); i++ {
		if r.Words[i].Quoted && !p.CheckQuotes {
			continue
		}
		l := p.longestListing(r, i)
		allowed, allowedExactly := p.allowed.find(r, i)
		banned, bannedExactly := p.banned.find(r, i)
		if allowed > banned || allowed == banned && (allowedExactly || !bannedExactly) && allowed > 0 ||
			p.thresholds[Complex] == never {
			banned = 0
		}
		switch {
		case banned > 0:
			l = bannedListing(r, i, banned)
		case allowed > 0:
			i += allowed - 1
			continue
		case l == nil:
			continue
		}
		end := i + len(l.words)
		m := match{
			listing: l, sentence: sentence, first: i, end: end, head: r.vocables[i], forms: r.formsOf(l, i),
			before: r.before(i), after: r.after(end - 1), banned: banned > 0, in: r.Sentence, look: r.look,
		}
		m.term = m.asTerm()
		matches = append(matches, m)
		i = end - 1
	}
	if len(matches) > found && r.foreign() {
		kept := slices.DeleteFunc(matches[found:], func(m match) bool { return !m.banned && !m.trained })
		return matches[:found+len(kept)]
	}
	return matches
}

// longestListing returns the best entry that starts at word i, or nil.
func (p *policy) longestListing(r *reading, i int) *listing {
	var best *listing
	consider := func(listings []*listing) {
		for _, l := range listings {
			longer := best == nil || len(l.words) > len(best.words) ||
				len(l.words) == len(best.words) && l.Underline > best.Underline
			if longer && l.Underline >= p.thresholds[l.style] && r.spells(i, l) && p.applies(l, r, i) {
				best = l
			}
		}
	}
	v := r.vocables[i]
	consider(v.alone)
	if v.phrases != nil && i+1 < len(r.Words) {
		consider(v.phrases[r.vocables[i+1].key])
	}
	return best
}

// applies reports whether the words at i are used as the entry means them.
func (p *policy) applies(l *listing, r *reading, i int) bool {
	const likely = 0.7
	end := i + len(l.words)
	for n := i + 1; n < end; n++ {
		if allowed, _ := p.allowed.find(r, n); allowed > 0 || len(p.banned[r.vocables[n].key]) > 0 {
			return false // the user's own lists decide
		}
	}
	if l.style == Informal && len(l.words) > 1 && r.counted(i) { // "five tons of steel"
		return false
	}
	return r.standsFree(i, end) && (l.trained || !r.isName(l, i)) &&
		(l.Forms == "" || r.formsOf(l, i).Chance(l.Forms) >= likely)
}

// formsOf returns the parts of speech of an entry's words at i. A phrase such as
// "kind of" is an adverb unless its first word ends a noun phrase or is said of someone.
func (r *reading) formsOf(l *listing, i int) lexicon.Forms {
	if len(l.words) == 1 || l.Forms != "r" {
		return r.forms(i)
	}
	before, end := r.before(i), i+len(l.words)
	if l.words[len(l.words)-1] == "of" && r.joined(end) && r.vocables[end].Forms().Chance("ns") > sureOfForm {
		return lexicon.Only('n') // "a teenager kind of treatment"
	}
	modified := before != "." && r.vocables[i-1].Forms().Chance("a") > 0.5
	if modified || among(before, determiners+" "+degreeWords+" some one what which whatever another either to") ||
		among(r.after(end-1), objectPronouns) {
		return lexicon.Only('n')
	}
	return lexicon.Only('r')
}

// isName reports whether letter case shows the words at i to be a name or an acronym.
func (r *reading) isName(l *listing, i int) bool {
	const longestAcronym = 4
	v := r.vocables[i]
	switch caseOf(r.Words[i].Text) {
	case lowerCase:
		last := r.Words[i+len(l.words)-1].Text
		return caseOf(last) == capitalised && last != "I" && !r.titled
	case mixedCase:
		return true
	case allCapitals:
		chatWord := l.style == Informal && (!v.InDictionary() || l.Underline >= certainUnderline) && len(v.key) > 2
		return len(l.words) == 1 && len(v.key) <= longestAcronym && !chatWord && !r.shouted
	default:
		if len(v.key) == 1 && len(l.words) == 1 { // an initial, unless it is "U" as in "U can"
			return i > 0 || !r.joined(1) || caseOf(r.Words[1].Text) != lowerCase
		}
		nominal := len(l.words) == 1 && v.Forms().Chance("nsa") > 0.5
		if !r.opens(i) {
			return v.key != "i" && !strings.HasPrefix(v.key, "i'") && (nominal || !r.titled)
		}
		return nominal && r.joined(i+1) && caseOf(r.Words[i+1].Text) == capitalised && r.Words[i+1].Text != "I"
	}
}

// bannedListing returns an entry for words that the user bans, with any swaps that the tables know.
func bannedListing(r *reading, i, length int) *listing {
	l := &listing{Entry: Entry{Underline: 1}, style: Complex}
	for _, v := range r.vocables[i : i+length] {
		l.words = append(l.words, v.key)
		l.Score = max(l.Score, v.Complexity)
	}
	known := r.vocables[i].alone
	if length > 1 {
		known = r.vocables[i].phrases[l.words[1]]
	}
	for _, other := range known {
		if slices.Equal(other.words, l.words) {
			l.Swaps, l.Hints = other.Swaps, other.Hints
			break
		}
	}
	return l
}

func (m *match) finding(d *Document, p *policy, variety lexicon.Variety) Finding {
	first, last := m.in.Words[m.first], m.in.Words[m.end-1]
	f := Finding{
		Rule: m.style.rule(), Span: Span{first.Start, last.End}, Sentence: m.sentence,
		Plain: m.in.Text[first.At : last.At+len(last.Text)], Score: m.Score,
	}
	m.offerSwaps(&f, d, p, variety)
	verdict := "is a hard word"
	switch {
	case m.banned:
		verdict = "is banned in your settings"
	case m.trained:
		verdict = "is replaced in your model's corpus"
	case m.style == Informal:
		verdict = "is informal"
	case len(m.words) > 1:
		verdict = "is wordy"
	}
	f.Message = fmt.Sprintf("“%s” %s.", f.Plain, verdict)
	if len(f.Replacements) > 0 {
		f.Message += " Try “" + strings.Join(f.Replacements, "” or “") + "”."
	} else if len(f.Hints) > 0 {
		f.Message += " Could you reword with “" + f.Hints[0] + "”?"
	}
	return f
}
