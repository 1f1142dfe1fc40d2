package model

import (
	"fmt"
	"unicode/utf8"

	"reword/model/internal/graph"
	"reword/model/internal/tokenizer"
)

// Tagging describes heads that each give every word a label.
type Tagging struct {
	// Blocks is how many of the encoder's blocks run; syntax is clearest halfway up.
	Blocks int `json:"blocks"`
	// Hidden is the width of the layer that the heads share.
	Hidden int `json:"hidden"`
	// Labels is indexed by head, then by class.
	Labels [][]string `json:"labels"`
}

// Words is a sentence as pieces, with the piece that begins each word.
type Words struct{ tokens, starts []int32 }

// Len is the number of words.
func (w Words) Len() int { return len(w.starts) }

// Words encodes a sentence that is already split, or returns ErrTooLong.
func (b *Base) Words(words []string) (Words, error) {
	var w Words
	for _, word := range words {
		if len(w.tokens) >= MaxTokens || len(word) > 32*MaxTokens {
			return w, ErrTooLong
		}
		pieces := b.tokenizer.Encode(word)
		// In running text, no space comes before a comma or a clitic.
		if first, _ := utf8.DecodeRuneInString(word); len(pieces) > 1 && b.tokenizer.Piece(pieces[0]) == "▁" && (!inWord(first) || word == "n't") {
			pieces = pieces[1:]
		} else if len(pieces) == 0 {
			pieces = []int32{tokenizer.Unknown}
		}
		w.starts, w.tokens = append(w.starts, int32(len(w.tokens))), append(w.tokens, pieces...)
	}
	if w.tokens = append(w.tokens, tokenizer.EOS); len(w.tokens) > MaxTokens {
		return w, ErrTooLong
	}
	return w, nil
}

// labelling is the graph of a tagger, and the objective of training one.
type labelling struct {
	Tagging
	sentences sequences
	// A word is seen through its first piece, its last, and the one after, which tells of the gap that follows it.
	views   [3][]int32
	classes [][]int32
}

// logits returns [words, classes] for each head.
func (l *labelling) logits(m t5) (logits []graph.Node) {
	width, norm := m.config.Width, encoder+".final_layer_norm"
	if l.Blocks < m.config.EncoderLayers {
		norm = sublayerName(encoder, l.Blocks, 0) + ".layer_norm"
	}
	// T5's own gains damp its outlying features but leave the rest tiny, so normalise once more.
	encoded := plainNorm(m.g, m.config, m.encodeFrom(m.embed(&l.sentences.tokens), &l.sentences, l.Blocks, norm))
	view := func(i int) graph.Node {
		return m.dense(m.g.Select(encoded, &l.views[i]), fmt.Sprint("head.view.", i), l.Hidden, width)
	}
	hidden := m.g.ReLU(m.g.Add(m.g.Add(view(0), view(1)), view(2)))
	for head, labels := range l.Labels {
		logits = append(logits, m.dense(hidden, fmt.Sprint("head.labels.", head), len(labels), l.Hidden))
	}
	return logits
}

func (l *labelling) loss(m t5, smoothing float32) (sum graph.Node) {
	if l.classes == nil {
		l.classes = make([][]int32, len(l.Labels))
	}
	for head, logits := range l.logits(m) {
		if loss := m.g.CrossEntropy(logits, &l.classes[head], smoothing); sum == nil {
			sum = loss
		} else {
			sum = m.g.Add(sum, loss)
		}
	}
	return sum
}

func (l *labelling) load(base *Base, batch []Example) (wanted, read []int32, err error) {
	l.sentences.reset()
	l.views = [3][]int32{}
	clear(l.classes)
	for _, example := range batch {
		w := example.Words
		rows := l.sentences.addSource(base.positions, w.tokens)
		for i, start := range w.starts {
			next := int32(len(w.tokens) - 1)
			if i+1 < len(w.starts) {
				next = w.starts[i+1]
			}
			for view, piece := range []int32{start, next - 1, next} {
				l.views[view] = append(l.views[view], rows[piece])
			}
		}
		for head, classes := range example.Labels {
			l.classes[head] = append(l.classes[head], classes...)
		}
	}
	return nil, nil, nil
}
