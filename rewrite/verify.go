package rewrite

import (
	"context"
	"math"

	"reword/model"
	"reword/rewrite/trust"
)

// opinion is the verifier's chance for each answer.
type opinion struct{ better, noBetter, faulty float64 }

// verifier gives its opinion of a rewrite.
type verifier func(ctx context.Context, source, rewrite string) (opinion, error)

// theVerifier returns nil if there is no verifier for this base, as for a model that was trained whole.
func (r *Rewriter) theVerifier(ctx context.Context) (verifier, error) {
	adapter, err := r.load(ctx, verifyTask)
	if err != nil || adapter.TrainedOn(r.base.ID()) != nil {
		return nil, err
	}
	// It has a generator of its own, since it is asked in the middle of another's work.
	if r.verifying == nil {
		if r.verifying, err = model.NewGenerator(r.base); err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context, source, rewrite string) (opinion, error) {
		if err := r.verifying.Read(ctx, adapter, trust.Question(source, rewrite)); err != nil {
			return opinion{}, err
		}
		logProbs, err := r.verifying.First(ctx, trust.Better, trust.NoBetter, trust.Faulty)
		if err != nil {
			return opinion{}, err
		}
		better, noBetter, faulty := math.Exp(logProbs[0]), math.Exp(logProbs[1]), math.Exp(logProbs[2])
		sum := better + noBetter + faulty
		return opinion{better / sum, noBetter / sum, faulty / sum}, nil
	}, nil
}

// mostFaulty is the verifier's chance of a fault above which a whole rewrite is rejected.
const mostFaulty = 0.5

func (r *Rewriter) verifies(ctx context.Context, source, rewrite string) (bool, error) {
	verify, err := r.theVerifier(ctx)
	if verify == nil {
		return err == nil, err
	}
	opinion, err := verify(ctx, source, rewrite)
	return err == nil && opinion.faulty <= mostFaulty, err
}
