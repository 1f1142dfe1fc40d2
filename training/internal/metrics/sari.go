package metrics

import "strings"

// SARI is the measure of Xu et al. (2016), with counts pooled over the corpus
// and F1 for all three parts. Its value is the mean of the parts.
type SARI struct {
	Score
	Add, Keep, Delete float64
}

// A tally counts the n-grams on which the output and the references made one kind of edit.
type tally struct{ both, output, references int }

func (t *tally) count(output, references int) {
	t.merge(tally{min(output, references), output, references})
}

func (t *tally) merge(other tally) {
	t.both += other.both
	t.output += other.output
	t.references += other.references
}

func (t tally) f1() float64 {
	if t.both == 0 {
		return 0
	}
	return 2 * float64(t.both) / float64(t.output+t.references)
}

type sariCounts [maxOrder]struct{ add, keep, drop tally }

// CorpusSARI ignores letter case. The seed picks the bootstrap samples.
func CorpusSARI(rows []Row, seed uint64) (SARI, error) {
	if err := validate(rows); err != nil {
		return SARI{}, err
	}
	counts := make([]sariCounts, len(rows))
	for i, row := range rows {
		counts[i] = countSARI(row)
	}
	result := poolSARI(counts)
	result.Low, result.High = interval(counts, seed, func(sample []sariCounts) float64 { return poolSARI(sample).Value })
	result.Signature = signature(rows, seed, "case:lc|tok:13a|delete:f1")
	return result, nil
}

func countSARI(row Row) sariCounts {
	tokens := func(text string) []string { return tokens13a(strings.ToLower(text)) }
	sourceTokens, outputTokens := tokens(row.Source), tokens(row.Output)
	referenceTokens := make([][]string, len(row.References))
	for i, reference := range row.References {
		referenceTokens[i] = tokens(reference)
	}
	weight := len(row.References) // the references are summed, so the source and output count once for each

	var counts sariCounts
	for i := range counts {
		source, output := countNGrams(sourceTokens, i+1), countNGrams(outputTokens, i+1)
		references := map[string]int{}
		for _, reference := range referenceTokens {
			for gram, n := range countNGrams(reference, i+1) {
				references[gram] += n
			}
		}
		for gram, n := range source {
			had := n * weight
			outputKept, referencesKept := min(had, output[gram]*weight), min(had, references[gram])
			counts[i].keep.count(outputKept, referencesKept)
			counts[i].drop.count(had-outputKept, had-referencesKept)
			delete(output, gram)
			delete(references, gram)
		}
		// What is left was added. Additions count as sets.
		counts[i].add = tally{output: len(output), references: len(references)}
		for gram := range output {
			counts[i].add.both += min(1, references[gram])
		}
	}
	return counts
}

func poolSARI(rows []sariCounts) SARI {
	var total sariCounts
	for _, row := range rows {
		for i := range row {
			total[i].add.merge(row[i].add)
			total[i].keep.merge(row[i].keep)
			total[i].drop.merge(row[i].drop)
		}
	}
	var result SARI
	for _, order := range total {
		result.Add += 100 * order.add.f1() / maxOrder
		result.Keep += 100 * order.keep.f1() / maxOrder
		result.Delete += 100 * order.drop.f1() / maxOrder
	}
	result.Value = (result.Add + result.Keep + result.Delete) / 3
	return result
}
