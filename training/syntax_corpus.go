package training

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reword/analysis"
	"reword/model"
	"reword/rewrite"
	"reword/rewrite/synpg"
	"reword/rewrite/syntax"
	"reword/training/internal/corpus"
)

// syntaxCorpus is what SynPG learns from: trees, sentences that are yet to be parsed, and pairs.
type syntaxCorpus struct {
	trees []*syntax.Tree
	texts []string
	pairs []corpus.Pair
}

func readSyntaxCorpus(o Options) (*syntaxCorpus, []corpusRecord, error) {
	var (
		c       syntaxCorpus
		records []corpusRecord
	)
	for _, path := range o.corpora() {
		record, err := c.read(o, path)
		if err != nil {
			return nil, nil, err
		}
		records = append(records, record)
	}
	return &c, records, nil
}

func (c *syntaxCorpus) read(o Options, path string) (corpusRecord, error) {
	switch extension := strings.ToLower(filepath.Ext(strings.TrimSuffix(path, ".gz"))); {
	case extension == ".ptb" || extension == ".mrg":
		trees, err := corpus.ReadTrees(path)
		c.trees = append(c.trees, trees...)
		return treesRecord(path, trees), err
	case path == BundledCorpus || slices.Contains([]string{".tsv", ".csv", ".jsonl"}, extension):
		read, err := o.openCorpus(path)
		c.pairs = append(c.pairs, read.Train...)
		return newCorpusRecord(path, len(read.Train), asTSV(read.Train)), err
	}
	texts, err := readDocuments(path)
	c.texts = append(c.texts, texts...)
	return newCorpusRecord(path, len(texts), strings.Join(texts, "\n")), err
}

// sentences returns the trees, then the texts once parsed.
func (c *syntaxCorpus) sentences(ctx context.Context, parser *cachingParser, base *model.Base) (all []*synpg.Sentence, err error) {
	for _, tree := range c.trees {
		all = append(all, synpg.NewSentence(base, tree, ""))
	}
	for _, text := range c.texts {
		parsed, err := parser.parseAll(ctx, base, text)
		if err != nil {
			return nil, err
		}
		all = append(all, parsed...)
	}
	return all, nil
}

func (*syntaxCorpus) finish(_ context.Context, r *run, _ *model.Base, _ *model.AdapterInfo) error {
	return removeIfThere(r.path(parsesExtension))
}

func treesOf(sentences []*synpg.Sentence) []*syntax.Tree {
	trees := make([]*syntax.Tree, len(sentences))
	for i, s := range sentences {
		trees[i] = s.Tree
	}
	return trees
}

const parsesExtension = ".parses"

// cachingParser keeps its trees beside the checkpoint, so that a resumed run does not parse again.
type cachingParser struct {
	*run
	rewriter *rewrite.Rewriter
	known    map[string]string
	reported time.Time
}

// newParser uses the output folder's own parser, if it has one.
func (r *run) newParser() (*cachingParser, error) {
	p := &cachingParser{r, rewrite.New(rewrite.Options{Base: r.Base, Model: r.Out}), map[string]string{}, time.Now()}
	data, err := os.ReadFile(r.path(parsesExtension))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range strings.Lines(string(data)) {
		text, tree, _ := strings.Cut(line, "\t")
		p.known[text] = strings.TrimSpace(tree)
	}
	return p, nil
}

// parseAll parses each sentence of a text. It returns none if one is too long.
func (p *cachingParser) parseAll(ctx context.Context, base *model.Base, text string) (all []*synpg.Sentence, err error) {
	document, err := analysis.Parse(text, analysis.PlainText)
	if err != nil {
		return nil, err
	}
	for _, s := range document.Sentences {
		text := text[s.Start:s.End]
		tree, err := syntax.Read(p.known[text])
		if err != nil {
			tree, err = p.parse(ctx, text)
		}
		if errors.Is(err, rewrite.ErrTooLong) {
			return nil, nil
		} else if err != nil {
			return nil, errors.Join(err, p.save())
		}
		all = append(all, synpg.NewSentence(base, tree, text))
	}
	return all, nil
}

func (p *cachingParser) parse(ctx context.Context, text string) (*syntax.Tree, error) {
	tree, err := p.rewriter.Parse(ctx, syntax.Tokens(text))
	if err != nil {
		return nil, err
	}
	if p.known[text] = tree.String(); time.Since(p.reported) > 10*time.Second {
		p.note("parsed %d sentences", len(p.known))
		p.reported = time.Now()
	}
	return tree, nil
}

func (p *cachingParser) save() error {
	return save(p.path(parsesExtension), func(w io.Writer) (err error) {
		for _, text := range slices.Sorted(maps.Keys(p.known)) {
			if _, err = fmt.Fprintf(w, "%s\t%s\n", text, p.known[text]); err != nil {
				break
			}
		}
		return err
	})
}

func (p *cachingParser) close() { _ = p.rewriter.Close() } // it holds nothing unsaved
