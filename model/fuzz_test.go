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

// FuzzReadPacked overwrites a stretch of a converted base, which is too long to mutate whole.
func FuzzReadPacked(f *testing.F) {
	cache := emptyCache(f)
	must(0, must(OpenBase(f.Context(), tiny, nil)).Close())
	good := must(os.ReadFile(packedFiles(cache)[0]))
	for _, field := range []string{`"shape":[`, `"data_offsets":[`, `"d_model": `, `"num_layers": `, `"vocab_size": `} {
		f.Add(uint32(bytes.Index(good, []byte(field))+len(field)), []byte("9"))
	}
	f.Fuzz(func(t *testing.T, at uint32, damage []byte) {
		data := bytes.Clone(good)
		copy(data[at%uint32(len(data)):], damage)
		base, err := readPacked(data)
		if err != nil {
			return
		}
		if got, want := len(base.weights)+len(base.small), len(base.config.tensors()); got != want {
			t.Errorf("opened with %d of %d tensors", got, want)
		}
	})
}
