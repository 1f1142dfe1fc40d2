package tensorfile

import (
	"bytes"
	"encoding/binary"
	"testing"

	"reword/model/internal/kernel"
)

// FuzzOpen takes the header apart from the tensors, so that its stated length stays right.
func FuzzOpen(f *testing.F) {
	format := Format{Kind: "test", Version: 1}
	var seed bytes.Buffer
	tensors := map[string]Tensor{"floats": Floats(kernel.NewMat(2, 3)), "integers": Integers(kernel.NewMat(1, 4))}
	if err := format.Write(&seed, "info", tensors); err != nil {
		f.Fatal(err)
	}
	start, _, err := Header(seed.Bytes())
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed.Bytes()[8:start], seed.Bytes()[start:])
	for _, tensor := range []string{
		`null`,
		`{"dtype":"I8","shape":[9223372036854775809,2],"data_offsets":[0,2]}`,
		`{"dtype":"I8","shape":[-1,-2],"data_offsets":[0,2]}`,
		`{"dtype":"I8","shape":[1,2],"data_offsets":[2,0]}`,
	} {
		f.Add([]byte(`{"__metadata__":{"kind":"test","version":"1","info":"0"},"a":`+tensor+`}`), []byte{1, 2})
	}
	f.Fuzz(func(t *testing.T, header, body []byte) {
		data := binary.LittleEndian.AppendUint64(nil, uint64(len(header)))
		data = append(append(data, header...), body...)
		var info any
		file, err := Open(data, &info)
		if err != nil {
			return
		}
		if format.Check(data) == nil {
			data[len(data)-1] ^= 1
			if format.Check(data) == nil {
				t.Error("two checksums were accepted")
			}
		}
		for _, name := range file.Names() {
			m, err := file.Matrix(name)
			if size := len(file.Bytes(name)); err == nil && (m.Rows <= 0 || m.Cols <= 0 || m.Rows > size/m.Cols) {
				t.Errorf("%d bytes gave a %d by %d matrix", size, m.Rows, m.Cols)
			}
		}
	})
}
