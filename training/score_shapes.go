package training

import (
	"context"
	"errors"
	"slices"
	"strings"

	"reword/model"
	"reword/rewrite"
	"reword/rewrite/synpg"
	"reword/rewrite/syntax"
	"reword/training/internal/corpus"
	"reword/training/internal/metrics"
)

// ShapeTable is Huang and Chang's table: each source is written in the shape of its paraphrase, with no filter.
type ShapeTable struct {
	Pairs int
	// Rows begins with copying the source.
	Rows []ShapeRow
	// ParsesMatching is the percentage of the parse generator's outputs that have their template.
	ParsesMatching float64
	References     []string
}

// ShapeRow is one way of writing.
type ShapeRow struct {
	Name string
	// TemplateMatch is the percentage of outputs whose top two levels are the paraphrase's, by Reword's own parser.
	TemplateMatch float64
	BLEU          metrics.Score
	Outputs       []string
	matches       int
}

// shapeModels are what restructuring runs.
type shapeModels struct {
	base     *model.Base
	parser   *syntax.Parser
	expander *synpg.Expander
	writer   *synpg.Writer
}

func openShapeModels(ctx context.Context, o EvalOptions) (m shapeModels, err error) {
	adapters := map[string]*model.Adapter{}
	for _, task := range []string{parseTask, expandTask, restructureTask} {
		if adapters[task], err = rewrite.OpenAdapter(o.Model, rewrite.Task(task)); err != nil {
			return m, err
		}
	}
	if m.base, err = model.OpenBase(ctx, o.Base, o.OnLoad); err != nil {
		return m, err
	}
	var parserErr, expanderErr, writerErr error
	m.parser, parserErr = syntax.NewParser(m.base, adapters[parseTask])
	m.expander, expanderErr = synpg.NewExpander(m.base, adapters[expandTask])
	m.writer, writerErr = synpg.NewWriter(m.base, adapters[restructureTask])
	if err := errors.Join(parserErr, expanderErr, writerErr); err != nil {
		return m, errors.Join(err, m.base.Close())
	}
	return m, nil
}

// ScoreShapes measures SynPG on pairs of paraphrases. As in the paper, a sentence has at most 40 words and marks.
func ScoreShapes(ctx context.Context, o EvalOptions) (ShapeTable, error) {
	const longest, together = 40, 16
	items, err := corpus.OpenTest(o.Corpus, "")
	if err != nil {
		return ShapeTable{}, err
	}
	items = sample(slices.DeleteFunc(items, func(item corpus.Item) bool {
		source, target := len(syntax.Tokens(item.Source)), len(syntax.Tokens(item.References[0]))
		return min(source, target) == 0 || max(source, target) > longest
	}), o.Limit, o.Seed)
	m, err := openShapeModels(ctx, o)
	if err != nil {
		return ShapeTable{}, err
	}
	defer func() { _ = m.base.Close() }()
	table := ShapeTable{Pairs: len(items), Rows: []ShapeRow{
		{Name: "copy"}, {Name: "word grain, full parse"}, {Name: "word grain, template"}, {Name: "phrase grain, full parse"}, {Name: "phrase grain, template"},
	}}
	for batch := range slices.Chunk(items, together) {
		if err := m.addTo(ctx, &table, batch); err != nil {
			return table, err
		}
		if o.OnSentence != nil {
			o.OnSentence(len(table.References), len(items))
		}
	}
	for i := range table.Rows {
		row, scored := &table.Rows[i], make([]metrics.Row, len(items))
		for j, item := range items {
			// Some test sets are all in lower case, where a capital that opens an output would count against it.
			scored[j] = metrics.Row{Source: item.Source, Output: strings.ToLower(row.Outputs[j]), References: []string{strings.ToLower(table.References[j])}}
		}
		row.TemplateMatch = 100 * float64(row.matches) / float64(len(items))
		if row.BLEU, err = metrics.CorpusBLEU(scored, o.Seed); err != nil {
			return table, err
		}
		row.BLEU.Signature = strings.Replace(row.BLEU.Signature, "case:mixed", "case:lc", 1)
	}
	return table, nil
}

// templateOf is "" for a text that the parser cannot take.
func (m shapeModels) templateOf(ctx context.Context, text string) (string, error) {
	tokens := syntax.Tokens(text)
	if len(tokens) == 0 {
		return "", nil
	}
	tree, err := m.parser.Parse(ctx, tokens)
	if err != nil {
		return "", ctx.Err()
	}
	return tree.Template(), nil
}

func (m shapeModels) addTo(ctx context.Context, table *ShapeTable, items []corpus.Item) error {
	var fromParses, fromTemplates []synpg.Order
	for _, item := range items {
		texts, trees := []string{corpus.Plain(item.Source), corpus.Plain(item.References[0])}, make([]*syntax.Tree, 2)
		for i, text := range texts {
			var err error
			if trees[i], err = m.parser.Parse(ctx, syntax.Tokens(text)); err != nil {
				return err
			}
		}
		source := synpg.NewSentence(m.base, trees[0], texts[0])
		fromParses = append(fromParses, synpg.Order{Source: source, Template: []*syntax.Tree{trees[1].Top(model.MaxTokens)}})
		fromTemplates = append(fromTemplates, synpg.Order{Source: source, Template: []*syntax.Tree{trees[1].Top(2)}})
		table.References = append(table.References, texts[1])
		table.Rows[0].add(texts[0], trees[0].Template() == trees[1].Template())
	}
	grown, err := m.expander.Expand(ctx, fromTemplates...)
	if err != nil {
		return err
	}
	for i, trees := range grown {
		if trees != nil && trees[0].Template() == fromTemplates[i].Template[0].Template() {
			fromTemplates[i].Template = trees
			table.ParsesMatching += 100 / float64(table.Pairs)
		}
	}
	for row, orders := range [][]synpg.Order{fromParses, fromTemplates, fromParses, fromTemplates} {
		for i := range orders {
			orders[i].Grain = []synpg.Grain{synpg.WordGrain, synpg.PhraseGrain}[row/2]
		}
		outputs, err := m.writer.Write(ctx, orders...)
		if err != nil {
			return err
		}
		for i, out := range outputs {
			template, err := m.templateOf(ctx, out.Text)
			if err != nil {
				return err
			}
			table.Rows[row+1].add(out.Text, template == orders[i].Template[0].Template())
		}
	}
	return nil
}

func (r *ShapeRow) add(output string, matches bool) {
	if r.Outputs = append(r.Outputs, output); matches {
		r.matches++
	}
}
