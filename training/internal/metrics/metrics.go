// Package metrics scores rewrites against references. Each metric counts row by
// row and pools the counts, so that the same counts give its confidence interval.
package metrics

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
)

const resamples = 1000

// A Row is one test sentence, as raw text.
type Row struct {
	Source, Output string
	References     []string
}

// A Score runs from 0 to 100.
type Score struct {
	Value     float64
	Low, High float64 // the 95% bootstrap interval
	Signature string  // compare only scores with the same signature
}

func validate(rows []Row) error {
	if len(rows) == 0 {
		return errors.New("no sentences to score")
	}
	for i, row := range rows {
		if len(row.References) == 0 {
			return fmt.Errorf("sentence %d has no reference", i+1)
		}
	}
	return nil
}

func interval[Counts any](rows []Counts, seed uint64, pool func([]Counts) float64) (low, high float64) {
	random := rand.New(rand.NewPCG(seed, 0))
	sample, values := make([]Counts, len(rows)), make([]float64, resamples)
	for i := range values {
		for j := range sample {
			sample[j] = rows[random.IntN(len(rows))]
		}
		values[i] = pool(sample)
	}
	slices.Sort(values)
	const tail = resamples / 40
	return values[tail], values[resamples-1-tail]
}

func signature(rows []Row, seed uint64, options string) string {
	references := strconv.Itoa(len(rows[0].References))
	if slices.ContainsFunc(rows, func(row Row) bool { return len(row.References) != len(rows[0].References) }) {
		references = "var"
	}
	return fmt.Sprintf("nrefs:%s|bs:%d|seed:%d|%s", references, resamples, seed, options)
}
