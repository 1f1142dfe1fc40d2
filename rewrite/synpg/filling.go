package synpg

import (
	"slices"
	"strings"

	"reword/analysis"
	"reword/model"
)

// The most pieces in a slot for a word, and in any other.
const longestWord, longestPhrase = 12, 100

// filling is the decoder's state as it fills a form's slots in turn. The decoder ends a slot with the end token; the
// next row then takes that row's place, so that what the model looks back on is an ordinary sentence.
type filling struct {
	*form
	filled   []string
	current  string
	pieces   []int32 // of current
	last     int32
	replaces bool
}

func (f *filling) Done() bool { return len(f.filled) == len(f.slots) }

func (f *filling) slot() slot { return f.slots[len(f.filled)] }

func (f *filling) Cue() model.Cue {
	slot := f.slot()
	cue := model.Cue{Piece: f.last, Marks: slot.marks, Focus: f.focus(slot), Replaces: f.replaces}
	if len(f.pieces) == 0 {
		cue.Marks = append(slices.Clip(cue.Marks), "start")
	}
	if cue.Focus > 0 && !slot.inflect {
		if draft := f.base.Pieces(f.items[cue.Focus-1].text); len(draft) > len(f.pieces) && slices.Equal(draft[:len(f.pieces)], f.pieces) {
			cue.Draft = draft[len(f.pieces)]
		}
	}
	return cue
}

func (f *filling) After(token int32) model.Guide {
	next, slot := *f, f.slot()
	if next.replaces = token == model.End; !next.replaces {
		text, longest := f.base.Text(token), longestPhrase
		if slot.node.IsTag() {
			longest = longestWord
		}
		next.current, next.pieces, next.last = f.current+text, append(slices.Clip(f.pieces), token), token
		if text == "" || f.runsOn(text) || len(next.pieces) > longest || slot.node.IsTag() && strings.Contains(next.current[1:], " ") {
			return nil
		}
	}
	ends := next.replaces || next.complete()
	if !f.fits(next.pieces, ends) {
		return nil
	}
	if ends {
		if strings.TrimSpace(next.current) == "" || f.frugal && next.overuses() {
			return nil
		}
		next.filled, next.current, next.pieces = append(slices.Clip(f.filled), next.current), "", nil
	}
	// The last word may still grow, unless its slot has ended.
	if text := strings.Join(next.filled, ""); f.allows != nil && !f.allows(text+next.current[:max(strings.LastIndex(next.current, " "), 0)]) {
		return nil
	}
	return &next
}

// overuses reports whether the current slot takes a word of content that the bag has run out of.
func (f *filling) overuses() bool {
	const smallWordZipf = 6.2
	count := func(text, word string) (n int) {
		for _, w := range analysis.Words(text) {
			if strings.EqualFold(w.Text, word) {
				n++
			}
		}
		return n
	}
	return slices.ContainsFunc(analysis.Words(f.current), func(w analysis.Word) bool {
		held := 0
		for _, item := range f.items {
			held += count(item.text, w.Text)
		}
		return analysis.Zipf(strings.ToLower(w.Text)) < smallWordZipf && count(strings.Join(f.filled, "")+f.current, w.Text) > max(held, 1)
	})
}

// fits reports whether some pieces spell, or else begin, one of the choices for the slot.
func (f *filling) fits(pieces []int32, whole bool) bool {
	matches := func(choice string) bool {
		// Only the usual pieces will do: the model could not finish a word that it began in another way.
		want := f.base.Pieces(choice)
		return len(pieces) <= len(want) && slices.Equal(pieces, want[:len(pieces)]) && (!whole || len(pieces) == len(want))
	}
	slot := f.slot()
	if words, limited := f.choices[slot.node]; limited {
		return slices.ContainsFunc(words, func(word string) bool {
			if len(analysis.Words(word)) > 0 && word[0] != '\'' {
				word = " " + word
			}
			return matches(word)
		})
	}
	focus := f.focus(slot)
	return f.choices == nil || focus == 0 || slot.inflect || matches(f.items[focus-1].text)
}

// runsOn reports whether a piece would begin a slot with no space, where the slot's own phrase has one.
func (f *filling) runsOn(piece string) bool {
	focus := f.focus(f.slot())
	return len(f.pieces) == 0 && focus > 0 && strings.HasPrefix(f.items[focus-1].text, " ") && !strings.HasPrefix(piece, " ")
}

// complete reports whether the slot plainly ends here, which spares the row that would say so.
func (f *filling) complete() bool {
	slot := f.slot()
	if focus := f.focus(slot); focus > 0 {
		return !slot.inflect && f.current == f.items[focus-1].text
	}
	return slot.node.IsTag() && f.whole[strings.TrimSpace(f.current)]
}

// text joins the slots, and gives each sentence its capital.
func (f *filling) text() string {
	var text strings.Builder
	for i, filled := range f.filled {
		if f.slots[i].opensOne {
			filled = strings.TrimSpace(filled)
			// Names such as "npm" and "iPhone" stay as they are.
			name := f.slots[i].source != nil && f.slots[i].source.Leaves()[0].Is("NNP")
			if words := analysis.Words(filled); !name && len(words) > 0 && words[0].Start == 0 &&
				words[0].Text == strings.ToLower(words[0].Text) && analysis.Zipf(words[0].Text) > 0 {
				filled = capitalized(filled)
			}
			text.WriteString(" ")
		}
		text.WriteString(filled)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// example spells out the tokens that fill each slot with its text. It fails if the model could not write them.
func (f *form) example(texts []string) (model.Example, bool) {
	example := model.Example{Composition: f.composition()}
	state := example.Composition.Guide.(*filling)
	for i, text := range texts {
		pieces := f.base.Pieces(text)
		for j, token := range append(pieces, model.End) {
			if len(state.filled) > i {
				if j < len(pieces) {
					return example, false
				}
				break
			}
			next := state.After(token)
			if next == nil {
				return example, false
			}
			state, example.Target = next.(*filling), append(example.Target, token)
		}
	}
	return example, example.Composition.Fits(len(example.Target))
}
