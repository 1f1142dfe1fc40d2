package tokenizer

import (
	"errors"
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers and values from sentencepiece_model.proto.
const (
	modelPiece, modelTrainer, modelNormalizer = 1, 2, 3
	pieceText, pieceScore, pieceKind          = 1, 2, 3
	trainerAlgorithm                          = 3
	normalizerCharsmap                        = 2
	normalizerFirstFlag, normalizerLastFlag   = 3, 5 // add_dummy_prefix, remove_extra_whitespaces, escape_whitespaces

	unigram = 1

	normalPiece, unknownPiece, controlPiece, unusedPiece = 1, 2, 3, 5
)

type piece struct {
	text  string
	score float32
	kind  uint64
}

// Load reads a spiece.model file. It refuses the SentencePiece options that T5
// does not use, since ignoring them would give wrong ids.
func Load(data []byte) (*Tokenizer, error) {
	var file modelFile
	err := eachField(data, file.read)
	if err == nil && !file.startsLikeT5() {
		err = errors.New("it does not start with the padding, end and unknown pieces")
	}
	if err == nil && !file.hasNormalizer {
		err = errors.New("it is cut short")
	}
	if err != nil {
		return nil, fmt.Errorf("not a T5 SentencePiece model: %w", err)
	}
	return newTokenizer(file.pieces, file.normalizer), nil
}

type modelFile struct {
	pieces        []piece
	normalizer    normalizer
	hasNormalizer bool
}

func (m *modelFile) startsLikeT5() bool {
	return len(m.pieces) > Unknown && m.pieces[Pad].kind == controlPiece &&
		m.pieces[EOS].kind == controlPiece && m.pieces[Unknown].kind == unknownPiece
}

func (m *modelFile) read(f field) error {
	switch f.number {
	case modelPiece:
		return m.readPiece(f.bytes)
	case modelTrainer:
		return eachField(f.bytes, func(f field) error {
			if f.number == trainerAlgorithm && f.value != unigram {
				return errors.New("its algorithm is not Unigram")
			}
			return nil
		})
	case modelNormalizer:
		m.hasNormalizer = true
		return eachField(f.bytes, m.readNormalizer)
	}
	return nil
}

func (m *modelFile) readPiece(message []byte) error {
	p := piece{kind: normalPiece}
	err := eachField(message, func(f field) error {
		switch f.number {
		case pieceText:
			p.text = string(f.bytes)
		case pieceScore:
			p.score = math.Float32frombits(uint32(f.value))
		case pieceKind:
			p.kind = f.value
		}
		return nil
	})
	if err != nil {
		return err
	}
	switch p.kind {
	case normalPiece, unknownPiece, controlPiece, unusedPiece:
		m.pieces = append(m.pieces, p)
		return nil
	}
	return fmt.Errorf("piece %d is a byte or user-defined piece", len(m.pieces))
}

func (m *modelFile) readNormalizer(f field) (err error) {
	switch {
	case f.number == normalizerCharsmap:
		m.normalizer, err = newNormalizer(f.bytes)
	case f.number >= normalizerFirstFlag && f.number <= normalizerLastFlag && f.value == 0:
		err = errors.New("it handles spaces in another way")
	}
	return err
}

// A field of a protocol buffer holds either bytes or a value.
type field struct {
	number protowire.Number
	bytes  []byte
	value  uint64
}

func eachField(message []byte, visit func(field) error) error {
	for len(message) > 0 {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return errors.New("it is damaged or cut short")
		}
		_, _, tagSize := protowire.ConsumeTag(message)
		f, body := field{number: number}, message[tagSize:size]
		switch kind {
		case protowire.BytesType:
			f.bytes, _ = protowire.ConsumeBytes(body)
		case protowire.VarintType:
			f.value, _ = protowire.ConsumeVarint(body)
		case protowire.Fixed32Type:
			bits, _ := protowire.ConsumeFixed32(body)
			f.value = uint64(bits)
		}
		if err := visit(f); err != nil {
			return err
		}
		message = message[size:]
	}
	return nil
}
