package model

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
	"reword/model/internal/tensorfile"
	"reword/model/internal/tokenizer"
)

// wholeFormat is a model.safetensors with Hugging Face's names, as float32.
var wholeFormat = tensorfile.Format{Kind: "reword-weights", Version: 1}

// vocabularySize is the paper's.
const vocabularySize = 16000

// NewBase makes a small T5 with random weights, and a vocabulary learned from texts, to be trained whole.
func NewBase(texts []string, seed uint64) (*Base, error) {
	spiece := tokenizer.Learn(texts, vocabularySize)
	pieces, err := tokenizer.Load(spiece)
	if err != nil {
		return nil, err
	}
	configJSON, err := json.MarshalIndent(config{
		ModelType: "t5", Vocabulary: pieces.Size(), Width: 256, HeadWidth: 64, Heads: 4, Hidden: 1024, EncoderLayers: 3, DecoderLayers: 3,
		Buckets: 32, MaxDistance: 128, Epsilon: 1e-6, Activation: "relu", Tied: true,
	}, "", "  ")
	if err != nil {
		return nil, err
	}
	base, err := newBase(configJSON, spiece)
	if err != nil {
		return nil, err
	}
	base.id = BaseID{"a new model", fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, spiece, seed)))}
	random := rand.New(rand.NewPCG(seed, 0))
	for _, spec := range base.config.tensors() {
		m := kernel.NewMat(spec.rows, spec.cols)
		for i := range m.Data {
			m.Data[i] = float32(base.config.firstValue(spec, i, random))
		}
		if spec.role == smallRole {
			base.small[spec.name] = &m
		} else {
			base.weights[spec.name] = graph.Exact(m)
		}
	}
	return base, nil
}

// firstValue follows T5's own start, but for the position bias, which begins by favouring near tokens.
func (c config) firstValue(spec tensorSpec, i int, random *rand.Rand) float64 {
	switch {
	case strings.HasSuffix(spec.name, "layer_norm"):
		return 1
	case spec.role == smallRole:
		distance, head := i/c.Heads, i%c.Heads
		if strings.HasPrefix(spec.name, encoder) {
			distance %= c.Buckets / 2
		}
		return -float64(distance) / math.Pow(3, float64(head))
	case spec.role == tableRole:
		return random.NormFloat64()
	case strings.HasSuffix(spec.name, ".q"):
		return random.NormFloat64() / math.Sqrt(float64(spec.cols*c.HeadWidth))
	}
	return random.NormFloat64() / math.Sqrt(float64(spec.cols))
}

// WriteBase saves a model that was trained whole as the files of a base folder. save writes one file.
func (l *Learner) WriteBase(save func(name string, write func(io.Writer) error) error) error {
	tensors := map[string]tensorfile.Tensor{}
	for name, p := range l.tuned {
		tensors[name+".weight"] = tensorfile.Floats(p.Mat)
	}
	bytes := func(data []byte) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		}
	}
	return errors.Join(save("config.json", bytes(l.base.configJSON)), save("spiece.model", bytes(l.base.spiece)),
		save("model.safetensors", func(w io.Writer) error { return wholeFormat.Write(w, struct{}{}, tensors) }))
}
