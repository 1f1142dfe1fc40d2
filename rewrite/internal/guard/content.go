package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"reword/rewrite/internal/diff"
)

// functionWords may come and go without a change in what a sentence says.
var functionWords = set(`a an the of to in on at for by with from as into upon about through and or but so if that this these it its
	their is are was were be been being has have had having do does did will would not i you we they he she there
	which who whom whose than very also however then please`)

// fillers carry only tone in casual writing.
var fillers = set("like just well really actually basically literally totally honestly anyway anyways though even ever oh ah um umm uh hmm hey ok okay")

// omission rejects a change that drops content. Beam search favours such cuts, since fewer words cost less probability.
func (s *Source) omission(out text) error {
	if s.options.Cuts {
		return s.deepCut(out)
	}
	if s.options.Reordered {
		return s.netLoss(out)
	}
	lost, added := s.beyond(out), out.beyond(s.text)
	// A word that only moved, or came back as "restarting" for "restart", is not lost.
	returns := func(word string) bool {
		const stem = 5
		return slices.ContainsFunc(added, func(other string) bool { return min(len(word), len(other)) >= stem && word[:stem] == other[:stem] })
	}
	for _, change := range diff.Changes(s.raw, out.raw) {
		old, replacements := read(change.Old.Of(s.raw)), len(read(change.New.Of(out.raw)).words)
		dropped := count(old.lower, func(word string) bool {
			return slices.Contains(lost, word) && strings.ContainsFunc(word, unicode.IsLetter) && !functionWords[word] && !s.droppable(word) && !returns(word)
		})
		// One word may stand for two, as "must" for "required to", but none stands for nothing.
		if dropped > 2*replacements || dropped > replacements+1 {
			return fmt.Errorf("%q is left out", strings.TrimSpace(old.raw))
		}
	}
	return nil
}

// netLoss rejects the loss of a clause's worth of content, wherever the rest has moved.
func (s *Source) netLoss(out text) error {
	const clause = 3
	lost := count(s.beyond(out), func(word string) bool { return !functionWords[word] && !s.droppable(word) })
	if lost-count(out.beyond(s.text), func(word string) bool { return !functionWords[word] }) >= clause {
		return errors.New("part of the sentence is left out")
	}
	return nil
}

var conditions = set("if unless except only provided until")

// deepCut rejects the loss of a condition, or of most of the sentence.
func (s *Source) deepCut(out text) error {
	isCondition := func(word string) bool { return conditions[word] }
	if count(s.lower, isCondition) > 0 && count(out.lower, isCondition) == 0 {
		return errors.New("a condition is left out")
	}
	if 5*len(out.words) < 2*len(s.words) {
		return errors.New("too much is left out")
	}
	return nil
}

// droppable reports whether a word may go with nothing in its place: an underlined or wordy one, or a casual filler.
func (s *Source) droppable(word string) bool {
	return mentioned(s.options.Flagged, word) || mentioned(s.options.Wordy, word) || s.options.Casual && (fillers[word] || s.targeted(word))
}

func (s *Source) invention(out text) error {
	const slack = 3
	added := count(out.beyond(s.text), func(word string) bool { return !functionWords[word] })
	if added > 2*len(s.beyond(out))+slack {
		return errors.New("too much is added")
	}
	return nil
}
