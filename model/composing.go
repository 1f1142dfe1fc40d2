package model

import (
	"errors"
	"math"
	"slices"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
	"reword/model/internal/tokenizer"
)

// syntacticCopy begins the names of the syntactic encoder's layers. It borrows the first blocks of the base's encoder.
const syntacticCopy = "syntactic."

// Composing describes an adapter with SynPG's three parts: a semantic encoder over a bag, a syntactic encoder over a
// shape, and a decoder that attends to both.
type Composing struct {
	// Each part runs this many of the base's first blocks.
	SemanticBlocks  int `json:"semanticBlocks"`
	SyntacticBlocks int `json:"syntacticBlocks"`
	DecoderBlocks   int `json:"decoderBlocks"`
	// Marks, sorted, are the adapter's own tokens. Several may share one position. Any other mark is ignored.
	Marks []string `json:"marks"`
	// Symbols, if any, are what the decoder writes, in place of word pieces.
	Symbols []string `json:"symbols,omitempty"`
}

// Composition is one thing to write.
type Composition struct {
	// Bag has no order, though each item's own pieces do.
	Bag []Item
	// Shape has the marks of each position, in order.
	Shape [][]string
	Guide Guide
}

// Item is a word or phrase in a bag.
type Item struct {
	Pieces []int32
	Marks  []string
}

// A Guide is a state of the output. It says what the decoder reads next, and what it may write. It never changes.
type Guide interface {
	Cue() Cue
	// After returns the state once a token is written, or nil if the token is not allowed.
	After(token int32) Guide
	Done() bool
}

// Cue is one row of the decoder's input.
type Cue struct {
	Piece int32
	Marks []string
	// Focus, from 1, is the only item of the bag that the row sees; 0 means all.
	Focus int
	// Replaces leaves the row before this one out of what later rows see.
	Replaces bool
	// Draft, if not 0, is the token that will probably be written, so that the row after can be run at once.
	Draft int32
}

// The marks that the model itself gives to the ends of an item.
const firstMark, lastMark = "first", "last"

// MarksOf lists the marks that at least two of the examples use, for a new adapter.
func MarksOf(examples []Example) []string {
	counts := map[string]int{firstMark: 2, lastMark: 2}
	for _, example := range examples {
		used := slices.Concat(example.Composition.Shape...)
		for _, item := range example.Composition.Bag {
			used = append(used, item.Marks...)
		}
		guide := example.Composition.Guide
		for i := 0; guide != nil && i < len(example.Target); i++ {
			used, guide = append(used, guide.Cue().Marks...), guide.After(example.Target[i])
		}
		slices.Sort(used)
		for _, mark := range slices.Compact(used) {
			counts[mark]++
		}
	}
	var marks []string
	for mark, count := range counts {
		if count >= 2 {
			marks = append(marks, mark)
		}
	}
	slices.Sort(marks)
	return marks
}

// composing is the graph of a Composer, and the objective of training one.
type composing struct {
	Composing
	rowOf                 map[string]int32
	bags, shapes, targets sequences
	next                  []int32
}

func newComposing(c Composing) *composing {
	rowOf := map[string]int32{}
	for row, mark := range c.Marks {
		rowOf[mark] = int32(row)
	}
	return &composing{Composing: c, rowOf: rowOf}
}

func (c *composing) rows(marks []string) (rows []int32) {
	for _, mark := range marks {
		if row, known := c.rowOf[mark]; known {
			rows = append(rows, row)
		}
	}
	return rows
}

func rootMeanSquare(x []float32) float32 {
	return float32(math.Sqrt(float64(kernel.Dot(x, x)) / float64(len(x))))
}

// embeddingSize samples the table, so as not to bring all of it into memory.
func (b *Base) embeddingSize() float32 {
	sample := kernel.NewMat(min(256, b.config.Vocabulary), b.config.Width)
	for i := range sample.Rows {
		b.weights[embeddingName].ReadRow(sample.Row(i), i)
	}
	return rootMeanSquare(sample.Data)
}

// encode returns the rows of the bags, then those of the shapes.
// A bag's marks join its encoder's output, so that the blocks beneath need no backward pass.
func (c *composing) encode(m t5) graph.Node {
	const finalNorm = encoder + ".final_layer_norm"
	semantic := m.encodeFrom(m.embed(&c.bags.tokens), &c.bags, c.SemanticBlocks, finalNorm)
	semantic = m.g.Add(semantic, m.marks(&c.bags.marks, "marks.bag", len(c.Marks), rootMeanSquare(m.small[finalNorm].Data)))
	m.copyName = syntacticCopy
	shape := m.marks(&c.shapes.marks, "marks.shape", len(c.Marks), m.embeddingSize())
	return m.g.Stack(semantic, m.encodeFrom(shape, &c.shapes, c.SyntacticBlocks, finalNorm))
}

func (c *composing) decode(m t5, past, memory projection) graph.Node {
	x := m.marks(&c.targets.marks, "marks.cue", len(c.Marks), m.embeddingSize())
	if len(c.Symbols) > 0 {
		x = m.decodeFrom(x, &c.targets, c.DecoderBlocks, past, memory)
		return m.dense(plainNorm(m.g, m.config, x), "head.symbols", len(c.Symbols), m.config.Width)
	}
	return m.logits(m.decodeFrom(m.g.Add(m.embed(&c.targets.tokens), x), &c.targets, c.DecoderBlocks, past, memory))
}

func (c *composing) loss(m t5, smoothing float32) graph.Node {
	return m.g.CrossEntropy(c.decode(m, m.project, m.remembering(c.encode(m))), &c.next, smoothing)
}

// views holds, by Cue.Focus, the encoder's rows that a decoder row sees.
type views [][]int32

// Fits reports whether the model can read a composition, and write as many tokens as that.
func (c *Composition) Fits(tokens int) bool {
	return len(c.Shape) > 0 && max(c.rows()-len(c.Shape), len(c.Shape), tokens) <= MaxTokens
}

// rows is how many the two encoders write.
func (c *Composition) rows() int {
	rows := len(c.Shape) + 1
	for _, item := range c.Bag {
		rows += len(item.Pieces)
	}
	return rows
}

// read loads the encoders' inputs.
func (c *composing) read(p *positions, all []*Composition) ([]views, error) {
	c.bags.reset()
	c.shapes.reset()
	items := make([][][]int32, len(all))
	for i, composition := range all {
		if !composition.Fits(0) {
			return nil, ErrTooLong
		}
		var pieces [][]int32
		// T5's heads rest their attention on the end token.
		for _, item := range append(slices.Clip(composition.Bag), Item{Pieces: []int32{tokenizer.EOS}}) {
			pieces = append(pieces, item.Pieces)
			for j := range item.Pieces {
				marks := c.rows(item.Marks)
				if j == 0 {
					marks = append(marks, c.rows([]string{firstMark})...)
				}
				if j == len(item.Pieces)-1 {
					marks = append(marks, c.rows([]string{lastMark})...)
				}
				c.bags.marks = append(c.bags.marks, marks)
			}
		}
		items[i] = c.bags.addBag(p, pieces)
	}
	seen := make([]views, len(all))
	for i, composition := range all {
		shape := rowRange(len(c.bags.tokens)+len(c.shapes.tokens), len(composition.Shape))
		c.shapes.addSource(p, make([]int32, len(shape)))
		for _, marks := range composition.Shape {
			c.shapes.marks = append(c.shapes.marks, c.rows(marks))
		}
		always := slices.Concat(items[i][len(composition.Bag)], shape)
		seen[i] = views{slices.Concat(slices.Concat(items[i]...), shape)}
		for _, item := range items[i][:len(composition.Bag)] {
			seen[i] = append(seen[i], slices.Concat(item, always))
		}
	}
	return seen, nil
}

// extended returns the rows that a cue's row sees, given those that the row before it saw.
func (cue Cue) extended(path []int32, row int32) []int32 {
	if cue.Replaces {
		path = path[:len(path)-1]
	}
	return append(slices.Clip(path), row)
}

func (c *composing) addCue(p *positions, cue Cue, path []int32, seen views) {
	c.targets.addTarget(p, cue.Piece, path, seen[cue.Focus])
	c.targets.marks = append(c.targets.marks, c.rows(cue.Marks))
}

func (c *composing) load(base *Base, batch []Example) (wanted, read []int32, err error) {
	all := make([]*Composition, len(batch))
	for i, example := range batch {
		if all[i] = example.Composition; !all[i].Fits(len(example.Target)) {
			return nil, nil, ErrTooLong
		}
	}
	seen, err := c.read(base.positions, all)
	if err != nil {
		return nil, nil, err
	}
	c.targets.reset()
	c.next = c.next[:0]
	for i, example := range batch {
		guide, path := example.Composition.Guide, []int32(nil)
		for _, token := range example.Target {
			cue := guide.Cue()
			path = cue.extended(path, int32(len(c.next)))
			c.addCue(base.positions, cue, path, seen[i])
			if c.next, guide = append(c.next, token), guide.After(token); guide == nil {
				return nil, nil, errors.New("an example's guide does not allow its target")
			}
		}
	}
	if len(c.Symbols) > 0 {
		return nil, nil, nil
	}
	return c.next, c.bags.tokens, nil
}
