package training

import (
	"context"
	"slices"
	"time"

	"reword/model"
)

const (
	checkpointEvery = 3 * time.Minute
	// mostMeasured bounds the held-out examples, which cost half as much as learning from them would.
	mostMeasured = 120
)

func (r *run) learn(ctx context.Context, s syllabus) error {
	data, heldOut := newBatches(s, r.Recipe), sample(s.heldOut, mostMeasured, r.Seed)
	started, first, saved := time.Now(), r.learner.Steps(), time.Now()
	for {
		err := r.measure(ctx, heldOut)
		step := r.learner.Steps()
		if err == nil && (step == r.Steps || r.history.stalled(r.Patience)) {
			return nil
		}
		var loss float64
		if err == nil {
			loss, err = r.learner.Step(ctx, data.at(step), r.rate(step))
		}
		if err != nil && ctx.Err() != nil && step > 0 {
			if err := r.saveCheckpoint(checkpointExtension); err != nil {
				return err
			}
			r.note("stopped after step %d; run the same command to resume", step)
		}
		if err != nil {
			return err
		}
		r.history.Losses = append(r.history.Losses, point{step + 1, float32(loss)})
		if time.Since(saved) > checkpointEvery {
			if err := r.saveCheckpoint(checkpointExtension); err != nil {
				return err
			}
			saved = time.Now()
		}
		if each := time.Since(started) / time.Duration(step+1-first); r.OnStep != nil {
			r.OnStep(Step{step + 1, r.Steps, loss, float64(r.Batch) / each.Seconds(), each * time.Duration(r.Steps-step-1)})
		}
	}
}

// measure takes the held-out loss when it is due: at the end and, for early stopping, about ten times before.
func (r *run) measure(ctx context.Context, heldOut []model.Example) error {
	const shortestGap, longestGap = 50, 1000
	step, h := r.learner.Steps(), &r.history
	due := step == r.Steps || r.Patience > 0 && step > 0 && step%min(max(r.Steps/10, shortestGap), longestGap) == 0
	if !due || len(heldOut) == 0 || len(h.HeldOut) > 0 && h.HeldOut[len(h.HeldOut)-1].Step == step {
		return nil
	}
	var total, pieces float64
	for batch := range slices.Chunk(heldOut, r.Batch) {
		loss, err := r.learner.Loss(ctx, batch)
		if err != nil {
			return err
		}
		for _, example := range batch {
			total, pieces = total+loss*float64(len(example.Target)), pieces+float64(len(example.Target))
		}
	}
	h.HeldOut = append(h.HeldOut, point{step, float32(total / pieces)})
	r.note("step %d: loss on %d held-out examples: %.4f", step, len(heldOut), total/pieces)
	if h.best() == len(h.HeldOut)-1 && step < r.Steps {
		return r.saveCheckpoint(bestExtension)
	}
	return nil
}

// rate rises over the first twentieth of the run, then falls in a line to zero.
func (r Recipe) rate(step int) float64 {
	warmUp := max(r.Steps/20, 1)
	return r.Rate * min(float64(step+1)/float64(warmUp), float64(r.Steps-step)/float64(r.Steps-warmUp+1))
}
