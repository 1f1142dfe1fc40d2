package metrics

import "math"

type bleuCounts struct {
	matched, total                [maxOrder]int
	outputLength, referenceLength int
}

// CorpusBLEU follows sacreBLEU's defaults: letter case counts, and smoothing is
// exponential. The seed picks the bootstrap samples.
func CorpusBLEU(rows []Row, seed uint64) (Score, error) {
	if err := validate(rows); err != nil {
		return Score{}, err
	}
	counts := make([]bleuCounts, len(rows))
	for i, row := range rows {
		counts[i] = countBLEU(row)
	}
	result := Score{Value: poolBLEU(counts), Signature: signature(rows, seed, "case:mixed|eff:no|tok:13a|smooth:exp")}
	result.Low, result.High = interval(counts, seed, poolBLEU)
	return result, nil
}

func countBLEU(row Row) bleuCounts {
	output := tokens13a(row.Output)
	references := make([][]string, len(row.References))
	for i, reference := range row.References {
		references[i] = tokens13a(reference)
	}
	counts := bleuCounts{outputLength: len(output), referenceLength: closestLength(references, len(output))}
	for i := range maxOrder {
		most := map[string]int{}
		for _, reference := range references {
			for gram, n := range countNGrams(reference, i+1) {
				most[gram] = max(most[gram], n)
			}
		}
		for gram, n := range countNGrams(output, i+1) {
			counts.total[i] += n
			counts.matched[i] += min(n, most[gram])
		}
	}
	return counts
}

// closestLength prefers the shorter of two references that are equally near.
func closestLength(references [][]string, length int) int {
	distance := func(n int) int { return max(n-length, length-n) }
	best := len(references[0])
	for _, reference := range references[1:] {
		if n := len(reference); distance(n) < distance(best) || distance(n) == distance(best) && n < best {
			best = n
		}
	}
	return best
}

func poolBLEU(rows []bleuCounts) float64 {
	var sum bleuCounts
	for _, row := range rows {
		sum.outputLength += row.outputLength
		sum.referenceLength += row.referenceLength
		for i := range maxOrder {
			sum.matched[i] += row.matched[i]
			sum.total[i] += row.total[i]
		}
	}
	if sum.matched[0] == 0 || sum.total[maxOrder-1] == 0 {
		return 0
	}
	logPrecision, smoothed := 0.0, 1.0
	for i := range maxOrder {
		matched := float64(sum.matched[i])
		if matched == 0 {
			smoothed /= 2
			matched = smoothed
		}
		logPrecision += math.Log(matched/float64(sum.total[i])) / maxOrder
	}
	logBrevity := min(0, 1-float64(sum.referenceLength)/float64(sum.outputLength))
	return 100 * math.Exp(logPrecision+logBrevity)
}
