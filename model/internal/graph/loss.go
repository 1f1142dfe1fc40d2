package graph

import "reword/model/internal/kernel"

// CrossEntropy returns, as a 1 by 1 matrix, the mean negative log probability of *targets, one for each row of logits.
func (g *Graph) CrossEntropy(logits Node, targets *[]int32) Node {
	return g.apply("cross-entropy", func(o *op, in []kernel.Mat) kernel.Mat {
		logits, total := in[0], 0.0
		g.scratch.Resize(1, logits.Cols)
		for i, target := range *targets {
			total += float64(kernel.Softmax(g.scratch.Data, logits.Row(i)) - logits.Row(i)[target])
		}
		loss := o.output(1, 1)
		loss.Data[0] = float32(total / float64(logits.Rows))
		return loss
	}, func(dIn, in []kernel.Mat, dLoss kernel.Mat) {
		for i, target := range *targets {
			row := dIn[0].Row(i)
			kernel.Softmax(row, in[0].Row(i))
			row[target]--
			kernel.Scale(row, dLoss.Data[0]/float32(in[0].Rows))
		}
	}, logits)
}
