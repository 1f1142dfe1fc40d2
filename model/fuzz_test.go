package model

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"testing"

	"reword/model/internal/kernel"
	"reword/model/internal/tensorfile"
)

func FuzzReadAdapter(f *testing.F) {
	var seed bytes.Buffer
	must(0, adapterFormat.Write(&seed, AdapterInfo{}, map[string]tensorfile.Tensor{
		"a.down":  tensorfile.Integers(kernel.NewMat(2, 3)),
		"a.up":    tensorfile.Integers(kernel.NewMat(2, 5)),
		"a.scale": tensorfile.Floats(kernel.NewMat(1, 2)),
	}))
	f.Add(seed.Bytes()[:seed.Len()-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		// With a right checksum, the damage reaches the parser behind it.
		sum := crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli))
		adapter, err := ReadAdapter(binary.LittleEndian.AppendUint32(bytes.Clone(body), sum))
		if err != nil {
			return
		}
		for name, layer := range adapter.layers {
			if layer.Down.Out != layer.Up.In {
				t.Errorf("%s has two ranks", name)
			}
		}
	})
}

func FuzzParseConfig(f *testing.F) {
	f.Add(must(os.ReadFile(tiny + "/config.json")))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := parseConfig(data)
		if err != nil {
			return
		}
		p := newPositions(c)
		for _, bucket := range append(p.bothWays[:], p.backwards[:]...) {
			if int(bucket) >= c.Buckets {
				t.Fatalf("bucket %d of %d", bucket, c.Buckets)
			}
		}
	})
}
