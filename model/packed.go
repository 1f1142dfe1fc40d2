package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	"reword/model/internal/graph"
	"reword/model/internal/hub"
	"reword/model/internal/kernel"
	"reword/model/internal/tensorfile"
	"reword/model/internal/tokenizer"
)

// packedFormat is the cached int8 copy of a base, laid out for the kernels. It is made again whenever it does not open.
var packedFormat = tensorfile.Format{Kind: "reword-base", Version: 2}

// These sort after the weights, whose alignment their odd lengths would upset.
const configName, tokenizerName = "~config", "~tokenizer"

// newBase checks the two small files of a base, and leaves its weights to be filled in.
func newBase(configJSON, spiece []byte) (*Base, error) {
	c, err := parseConfig(configJSON)
	if err != nil {
		return nil, fmt.Errorf("config.json: %w", err)
	}
	pieces, err := tokenizer.Load(spiece)
	if err != nil {
		return nil, fmt.Errorf("spiece.model: %w", err)
	}
	if pieces.Size() > c.Vocabulary {
		return nil, fmt.Errorf("spiece.model has %d pieces, and config.json allows %d", pieces.Size(), c.Vocabulary)
	}
	return &Base{
		configJSON: configJSON, spiece: spiece,
		config: c, tokenizer: pieces, positions: newPositions(c),
		weights: map[string]*graph.Weights{}, small: map[string]*kernel.Mat{},
	}, nil
}

// pack converts a base, tensor by tensor. The caller holds the lock on path.
func pack(ctx context.Context, name string, files hub.Files, path string, progress Progress) error {
	configJSON, configErr := os.ReadFile(files.Config)
	spiece, spieceErr := os.ReadFile(files.Tokenizer)
	if err := errors.Join(configErr, spieceErr); err != nil {
		return err
	}
	base, err := newBase(configJSON, spiece)
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Dir(files.Config), err)
	}
	source, err := openPretrained(files.Weights)
	if err != nil {
		return fmt.Errorf("%s: %w; delete it and fetch it again", files.Weights, err)
	}
	defer func() { _ = source.file.Close() }()
	for _, spec := range base.config.tensors() {
		if _, err := source.find(spec); err != nil {
			return fmt.Errorf("%s: %w", files.Weights, err)
		}
	}
	hash, err := source.hash(ctx, progress)
	if err != nil {
		return err
	}
	if files.WeightsSHA256 != "" && hash != files.WeightsSHA256 {
		return fmt.Errorf("%s is damaged: its SHA-256 is wrong; delete it and run `reword model pull`", files.Weights)
	}

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	defer debug.FreeOSMemory()
	tensors := map[string]tensorfile.Tensor{
		configName:    tensorfile.Bytes(len(configJSON), func() []byte { return configJSON }),
		tokenizerName: tensorfile.Bytes(len(spiece), func() []byte { return spiece }),
	}
	var done, total int64
	for _, spec := range base.config.tensors() {
		total += int64(spec.packedSize())
		tensors[spec.name] = tensorfile.Bytes(spec.packedSize(), func() []byte {
			if ctx.Err() != nil {
				return nil
			}
			data, err := packTensor(source, spec)
			if err != nil {
				fail(err)
			}
			done += int64(len(data))
			progress("Converting the model", done, total)
			return data
		})
	}
	return writeLocked(path, func(w io.Writer) error {
		return errors.Join(packedFormat.Write(w, BaseID{filepath.ToSlash(name), hash}, tensors), context.Cause(ctx))
	})
}

func (s tensorSpec) packedSize() int {
	if s.role == smallRole {
		return 4 * s.rows * s.cols
	}
	return kernel.QuantizedSize(s.rows, s.cols)
}

func packTensor(source *pretrained, spec tensorSpec) ([]byte, error) {
	if spec.role == smallRole {
		m := kernel.NewMat(spec.rows, spec.cols)
		return tensorfile.FloatBytes(m.Data), source.eachRow(spec, func(i int, row []float32) { copy(m.Row(i), row) })
	}
	q, data := kernel.NewQuantized(spec.rows, spec.cols)
	return data, source.eachRow(spec, q.SetRow)
}

// writeLocked makes path whole or not at all. Its one temporary name lets the next run reclaim what a killed one left.
func writeLocked(path string, write func(io.Writer) error) error {
	partial := path + ".partial"
	file, err := os.Create(partial)
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		_ = os.Remove(partial)
		return err
	}
	return os.Rename(partial, path)
}

func openPacked(path string) (*Base, error) {
	mapping, err := mapFile(path)
	if err != nil {
		return nil, err
	}
	// A second mapping leaves out of memory what only the checksum reads: most of the embeddings.
	if err := errors.Join(packedFormat.Check(mapping), mapping.Unmap()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if mapping, err = mapFile(path); err != nil {
		return nil, err
	}
	base, err := readPacked(mapping)
	if err != nil {
		_ = mapping.Unmap()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	base.mapping = mapping
	return base, nil
}

func readPacked(data []byte) (*Base, error) {
	var id BaseID
	file, err := tensorfile.Open(data, &id)
	if err != nil {
		return nil, err
	}
	base, err := newBase(file.Bytes(configName), file.Bytes(tokenizerName))
	if err != nil {
		return nil, err
	}
	base.id = id
	for _, spec := range base.config.tensors() {
		data := file.Bytes(spec.name)
		if len(data) != spec.packedSize() {
			return nil, fmt.Errorf("the tensor %s is missing or has the wrong size", spec.name)
		}
		if spec.role == smallRole {
			m := kernel.NewMat(spec.rows, spec.cols)
			copy(tensorfile.FloatBytes(m.Data), data)
			base.small[spec.name] = &m
			continue
		}
		q, err := kernel.OpenQuantized(spec.rows, spec.cols, data)
		if err != nil {
			return nil, err
		}
		base.weights[spec.name] = graph.Int8(q)
	}
	return base, nil
}
