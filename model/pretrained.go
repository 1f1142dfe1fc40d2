package model

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"reword/model/internal/tensorfile"
)

// pretrained reads a Hugging Face model.safetensors a row at a time, so that memory stays low.
type pretrained struct {
	file    *os.File
	size    int64
	start   int64
	tensors map[string]*safetensors.TensorInfo
}

func openPretrained(path string) (*pretrained, error) {
	mapping, err := mapFile(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = mapping.Unmap() }()
	start, header, err := tensorfile.Header(mapping)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	return &pretrained{file, int64(len(mapping)), start, header.Tensors()}, err
}

func (p *pretrained) hash(ctx context.Context, progress Progress) (string, error) {
	const chunk = 8 << 20
	sum := sha256.New()
	for done := int64(0); done < p.size && ctx.Err() == nil; done += chunk {
		if _, err := io.Copy(sum, io.NewSectionReader(p.file, done, chunk)); err != nil {
			return "", err
		}
		progress("Checking the model", min(done+chunk, p.size), p.size)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), ctx.Err()
}

func (p *pretrained) find(spec tensorSpec) (*safetensors.TensorInfo, error) {
	names := []string{spec.name}
	if spec.name == embeddingName {
		// A file keeps any one of a tied tensor's names.
		names = append(names, "encoder.embed_tokens", "decoder.embed_tokens")
	}
	for _, name := range names {
		info := p.tensors[name+".weight"]
		if info == nil {
			continue
		}
		want := []uint64{uint64(spec.rows), uint64(spec.cols)}
		if !slices.Equal(info.Shape, want) && (spec.rows != 1 || !slices.Equal(info.Shape, want[1:])) {
			return nil, fmt.Errorf("%s.weight has shape %v, and config.json implies %v", name, info.Shape, want)
		}
		if info.DType != safetensors.F32 && info.DType != safetensors.F16 && info.DType != safetensors.BF16 {
			return nil, fmt.Errorf("%s.weight is %v, not F32, F16 or BF16", name, info.DType)
		}
		return info, nil
	}
	return nil, fmt.Errorf("the tensor %s.weight is missing", spec.name)
}

// eachRow passes a tensor's rows to use, in a slice that it reuses.
func (p *pretrained) eachRow(spec tensorSpec, use func(i int, row []float32)) error {
	info, err := p.find(spec)
	if err != nil {
		return err
	}
	row := make([]float32, spec.cols)
	raw := tensorfile.FloatBytes(row)
	if info.DType != safetensors.F32 {
		raw = make([]byte, 2*spec.cols)
	}
	for i := range spec.rows {
		if _, err := p.file.ReadAt(raw, p.start+int64(info.DataOffsets[0])+int64(i*len(raw))); err != nil {
			return err
		}
		for j := 0; info.DType != safetensors.F32 && j < len(row); j++ {
			bits := binary.LittleEndian.Uint16(raw[2*j:])
			if row[j] = math.Float32frombits(uint32(bits) << 16); info.DType == safetensors.F16 {
				row[j] = float16.Frombits(bits).Float32()
			}
		}
		use(i, row)
	}
	return nil
}
