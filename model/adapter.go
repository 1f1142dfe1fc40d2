package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
	"reword/model/internal/tensorfile"
)

// adapterFormat holds, for each corrected layer, NAME.down (int8, [rank, in]), NAME.up (int8, [rank, out]) and
// NAME.scale (float32, [1, rank]). The layer's output gains ((x downᵀ) * scale) up.
// Each layer that the base lacks, such as a head, has NAME.weight (int8, [out, in]) and NAME.scale (float32, [1, out]).
var adapterFormat = tensorfile.Format{Kind: "reword-adapter", Version: 1}

// AdapterInfo says what an adapter is for and how it was made.
type AdapterInfo struct {
	Task string `json:"task"`
	Base BaseID `json:"base"`
	// Prompt stands before each source.
	Prompt string `json:"prompt"`
	// BoldPrompt, if the adapter has learned to split and cut, asks for that.
	BoldPrompt string `json:"boldPrompt,omitempty"`
	// Threshold is the PMI from which a source word is avoided.
	Threshold float64 `json:"threshold"`
	// Swaps records how the training pairs change words, for judging edits.
	Swaps string `json:"swaps,omitempty"`
	// Glossary holds the replacements that the adapter has learned to read after a source.
	Glossary string `json:"glossary,omitempty"`
	// Tagging is set if the adapter labels words, and does not write text.
	Tagging *Tagging `json:"tagging,omitempty"`
	// Composing is set if the adapter writes from a bag and a shape.
	Composing *Composing `json:"composing,omitempty"`
	// Training is the trainer's record of the recipe, the corpora and the seed.
	Training json.RawMessage `json:"training,omitempty"`
}

// Adapter is a trained, frozen set of low-rank corrections.
type Adapter struct {
	Info   AdapterInfo
	layers map[string]*graph.LowRank
	added  map[string]*graph.Weights
}

// ReadAdapter parses an adapter file.
func ReadAdapter(data []byte) (*Adapter, error) {
	a := &Adapter{layers: map[string]*graph.LowRank{}, added: map[string]*graph.Weights{}}
	file, err := adapterFormat.Read(data, &a.Info)
	if err != nil {
		return nil, err
	}
	for _, name := range file.Names() {
		if layer, ok := strings.CutSuffix(name, ".down"); ok {
			a.layers[layer], err = readLowRank(file, layer)
		} else if layer, ok := strings.CutSuffix(name, ".weight"); ok {
			a.added[layer], err = readDense(file, layer)
		}
		if err != nil {
			return nil, err
		}
	}
	return a, nil
}

func readDense(file *tensorfile.File, layer string) (*graph.Weights, error) {
	weights, weightsErr := file.Matrix(layer + ".weight")
	scales, scalesErr := file.Matrix(layer + ".scale")
	if errors.Join(weightsErr, scalesErr) != nil || len(scales.Data) != weights.Rows {
		return nil, fmt.Errorf("the parts of %s do not match", layer)
	}
	for i, scale := range scales.Data {
		kernel.Scale(weights.Row(i), scale)
	}
	packed, _ := kernel.Quantize(weights.View())
	return graph.Int8(packed), nil
}

func readLowRank(file *tensorfile.File, layer string) (*graph.LowRank, error) {
	var parts [3]kernel.Mat
	for i, suffix := range []string{".down", ".up", ".scale"} {
		var err error
		if parts[i], err = file.Matrix(layer + suffix); err != nil {
			return nil, err
		}
	}
	down, up, scales := parts[0], parts[1], parts[2].Data
	if up.Rows != down.Rows || len(scales) != down.Rows {
		return nil, fmt.Errorf("the parts of %s differ in rank", layer)
	}
	for r, scale := range scales {
		kernel.Scale(down.Row(r), scale)
	}
	packedDown, _ := kernel.Quantize(down.View())
	packedUp, _ := kernel.Quantize(up.T())
	return &graph.LowRank{Down: packedDown, Up: packedUp}, nil
}

// Bold returns the adapter with its bold prompt, if it has one, in place of the usual.
func (a *Adapter) Bold() *Adapter {
	bold := *a
	bold.Info.Prompt = cmp.Or(a.Info.BoldPrompt, a.Info.Prompt)
	return &bold
}

// Rank is the highest rank of a correction.
func (a *Adapter) Rank() (rank int) {
	for _, low := range a.layers {
		rank = max(rank, low.Down.Out)
	}
	return rank
}

// TrainedOn returns an error, naming both bases, unless the adapter was trained on this one.
func (a *Adapter) TrainedOn(id BaseID) error {
	if a.Info.Base.SHA256 != id.SHA256 {
		return fmt.Errorf("the %s adapter was trained on %v, but the base is %v", a.Info.Task, a.Info.Base, id)
	}
	return nil
}

func (a *Adapter) fits(base *Base) error {
	if err := a.TrainedOn(base.id); err != nil {
		return err
	}
	for name, low := range a.layers {
		if w := base.linearWeights(name); w == nil || w.In != low.Down.In || w.Out != low.Up.Out {
			return fmt.Errorf("the %s adapter's layer %s does not fit %v", a.Info.Task, name, base.id)
		}
	}
	return nil
}

// WriteAdapter writes what has been learned so far, rounded to int8. After training a whole model there are no
// corrections, and info.Base names the new base.
func (l *Learner) WriteAdapter(w io.Writer, info AdapterInfo) error {
	tensors := map[string]tensorfile.Tensor{}
	for name, layer := range l.corrections {
		down, scales := stretched(layer.down.Mat)
		up, upScales := stretched(layer.up.Mat)
		kernel.Product(scales, scales, upScales, float32(l.options.Scale))
		tensors[name+".down"], tensors[name+".up"] = tensorfile.Integers(down), tensorfile.Integers(up)
		tensors[name+".scale"] = floatRow(scales)
	}
	for name, p := range l.added {
		weights, scales := stretched(p.Mat)
		kernel.Scale(scales, p.gain)
		tensors[name+".weight"], tensors[name+".scale"] = tensorfile.Integers(weights), floatRow(scales)
	}
	info.Base, info.Tagging, info.Composing = cmp.Or(info.Base, l.base.id), l.options.Tagging, l.options.Composing
	return adapterFormat.Write(w, info, tensors)
}

func floatRow(x []float32) tensorfile.Tensor {
	return tensorfile.Floats(kernel.Mat{Rows: 1, Cols: len(x), Data: x})
}

// stretched returns a copy of m with each row filling the range of int8, and the scales that undo that.
func stretched(m kernel.Mat) (kernel.Mat, []float32) {
	m.Data = slices.Clone(m.Data)
	scales := make([]float32, m.Rows)
	for i := range scales {
		row := m.Row(i)
		if scales[i] = max(slices.Max(row), -slices.Min(row)) / 127; scales[i] > 0 {
			kernel.Scale(row, 1/scales[i])
		}
	}
	return m, scales
}
