package model

import (
	"cmp"
	"context"
)

// OpenConverted is OpenBase for a base that has been opened before. It fails rather than download or convert.
func OpenConverted(name string) (*Base, error) {
	packed, err := packedPath(context.Background(), cmp.Or(name, defaultBase))
	if err != nil {
		return nil, err
	}
	return openPacked(packed)
}
