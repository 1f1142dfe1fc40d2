package analysis

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"reword/analysis/internal/markup"
)

// checkSpans confirms that blocks, sentences and words lie in order, and slice back to their text.
func checkSpans(t *testing.T, d *Document) {
	t.Helper()
	end := 0
	for _, s := range d.Sentences {
		if s.Start < end || s.End <= s.Start || s.End > len(d.Source) || !utf8.ValidString(d.Source[s.Start:s.End]) {
			t.Fatalf("%s %q: sentence %q has span %v", d.Format, d.Source, s.Text, s.Span)
		}
		if s.Text != strings.Join(strings.Fields(s.Text), " ") {
			t.Fatalf("%s %q: sentence %q is oddly spaced", d.Format, d.Source, s.Text)
		}
		end = s.Start
		for _, w := range s.Words {
			if w.Start < end || w.End > s.End || s.Text[w.At:w.At+len(w.Text)] != w.Text {
				t.Fatalf("%s %q: word %+v is out of place", d.Format, d.Source, w)
			}
			end = w.End
			whole := s.block.PieceAt(s.at+w.At) == s.block.PieceAt(s.at+w.At+len(w.Text)-1)
			if whole && s.block.Pieces[s.block.PieceAt(s.at+w.At)].Kind == markup.Literal && d.Source[w.Start:w.End] != w.Text {
				t.Fatalf("%s %q: word %+v slices to %q", d.Format, d.Source, w, d.Source[w.Start:w.End])
			}
		}
		end = s.End
		for i, p := range s.block.Pieces {
			if i > 0 && p.Start != s.block.Pieces[i-1].End {
				t.Fatalf("%s %q: a gap before %+v", d.Format, d.Source, p)
			}
		}
	}
}

// outsideProse returns all that is not prose or spacing, and the text of each block.
func outsideProse(t *testing.T, source string, f Format) (outside string, texts []string) {
	t.Helper()
	syntax, _ := f.syntax()
	mask, err := syntax.Read(source)
	if err != nil {
		t.Fatalf("%s %q: %v", f, source, err)
	}
	var prose []Edit
	for _, block := range mask.Blocks {
		texts = append(texts, strings.TrimSpace(block.Text))
		for _, p := range block.Pieces {
			if p.Kind <= markup.Wrap {
				prose = append(prose, Edit{Span: Span(p.Span)})
			}
		}
	}
	return strings.Join(strings.Fields(Apply(source, prose)), ""), texts
}

// checkEdit replaces some words, and confirms that the whole document then
// differs in those words alone. It reports whether the edit was made.
func checkEdit(t *testing.T, d *Document, random *rand.Rand) bool {
	t.Helper()
	if len(d.Sentences) == 0 {
		return false
	}
	s := &d.Sentences[random.IntN(len(d.Sentences))]
	if len(s.Words) == 0 {
		return false
	}
	first := random.IntN(len(s.Words))
	last := s.Words[min(len(s.Words)-1, first+random.IntN(3))]
	from, to := s.Words[first].At, last.At+len(last.Text)
	texts := []string{"use", "Start to see", "it's well-known", "a *b* [c] _d_", "5% & <e> | {f} #g $h \\i", "1. so", "- so", "“no”…", "a `b"}
	text := texts[random.IntN(len(texts))]
	edits, ok := d.Replace(s, from, to, text)
	if !ok {
		return false
	}
	edited := Apply(d.Source, edits)
	wantOutside, want := outsideProse(t, d.Source, d.Format)
	want[s.Block] = strings.TrimSpace(s.block.Text[:s.at+from] + text + s.block.Text[s.at+to:])
	if outside, got := outsideProse(t, edited, d.Format); outside != wantOutside || strings.Join(got, " ") != strings.Join(want, " ") {
		t.Fatalf("%s: %q to %q turns\n%q into\n%q", d.Format, s.Text[from:to], text, d.Source, edited)
	}
	return true
}

func TestEditsChangeNothingOutsideProse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, sample := range formatSamples(t) {
		const rounds = 300
		made := 0
		for range rounds {
			// Any few of the sample's lines, in any order, make a new and often broken document.
			lines := slices.Collect(strings.Lines(sample.source))
			for range random.IntN(4) {
				i, j := random.IntN(len(lines)), random.IntN(len(lines))
				lines[i], lines[j] = lines[j], lines[i]
			}
			source := strings.Join(lines, "")
			if random.IntN(4) == 0 {
				source = strings.ReplaceAll(source, "\n", "\r\n")
			}
			d := parsed(t, source, sample.format)
			checkSpans(t, d)
			if checkEdit(t, d, random) {
				made++
			}
		}
		if made < rounds/2 {
			t.Errorf("%s: only %d of %d edits were made", sample.name, made, rounds)
		}
	}
}

func TestSpansOfRandomMarkup(t *testing.T) {
	parts := strings.Split("We¦go¦e\u0301¦晴¦. ¦ ¦ ¦\n¦\n\n¦\r\n¦\t¦    ¦*¦**¦_¦`¦``¦~¦$¦$$¦[¦]¦](¦(¦)¦{¦}¦<¦>¦<b>¦</b>¦<br>¦<code>¦<!--¦-->¦&amp;¦\\¦|¦#¦- ¦> ¦=¦::¦.. ¦"+
		"//¦/*¦*/¦/¦%¦\"¦'¦\"\"\"¦@¦!¦+¦^¦---¦[^a]¦[a]: ¦\\emph¦\\begin{a}¦http://a¦link:¦\uFFFC¦\u00a0", "¦")
	random := rand.New(rand.NewPCG(2, 2))
	for _, row := range formatRows() {
		for range 1000 {
			var source strings.Builder
			for range random.IntN(25) {
				source.WriteString(parts[random.IntN(len(parts))])
			}
			checkSpans(t, parsed(t, source.String(), row.format))
		}
	}
}

func FuzzParse(f *testing.F) {
	rows := formatRows()
	for _, sample := range formatSamples(f) {
		for part := range strings.SplitSeq(sample.source, "\n\n") {
			f.Add(part, uint8(slices.IndexFunc(rows, func(row formatRow) bool { return row.format == sample.format })))
		}
	}
	f.Fuzz(func(t *testing.T, source string, row uint8) {
		if d, err := Parse(source, rows[int(row)%len(rows)].format); err == nil {
			checkSpans(t, d)
		}
	})
}

func TestHalfTypedSamples(t *testing.T) {
	for _, sample := range formatSamples(t) {
		for paragraph := range strings.SplitSeq(sample.source, "\n\n") {
			for end := range paragraph {
				checkSpans(t, parsed(t, paragraph[:end], sample.format))
			}
		}
	}
}
