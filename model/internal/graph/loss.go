package graph

import "reword/model/internal/kernel"

// CrossEntropy returns, as a 1 by 1 matrix, the mean negative log probability of *targets, one for each row of logits.
// With smoothing, that share of each target is spread over all the classes.
func (g *Graph) CrossEntropy(logits Node, targets *[]int32, smoothing float32) Node {
	return g.apply("cross-entropy", func(o *op, in []kernel.Mat) kernel.Mat {
		logits, total := in[0], 0.0
		g.scratch.Resize(1, logits.Cols)
		for i, target := range *targets {
			row := logits.Row(i)
			wanted := (1 - smoothing) * row[target]
			for j := 0; smoothing > 0 && j < len(row); j++ {
				wanted += smoothing / float32(len(row)) * row[j]
			}
			total += float64(kernel.Softmax(g.scratch.Data, row) - wanted)
		}
		loss := o.output(1, 1)
		loss.Data[0] = float32(total / float64(logits.Rows))
		return loss
	}, func(dIn, in []kernel.Mat, dLoss kernel.Mat) {
		for i, target := range *targets {
			row := dIn[0].Row(i)
			kernel.Softmax(row, in[0].Row(i))
			row[target] -= 1 - smoothing
			for j := 0; smoothing > 0 && j < len(row); j++ {
				row[j] -= smoothing / float32(len(row))
			}
			kernel.Scale(row, dLoss.Data[0]/float32(in[0].Rows))
		}
	}, logits)
}
