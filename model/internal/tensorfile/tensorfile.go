// Package tensorfile is the container of every model file that Reword writes: safetensors with a kind, a format
// version, and a last tensor that holds the CRC-32C of all bytes before it.
package tensorfile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strconv"
	"unsafe"

	"github.com/nlpodyssey/safetensors"

	"reword/model/internal/kernel"
)

// checksumName sorts after every other name, which puts the checksum at the end of the file.
const checksumName = "~~checksum"

// Format names a kind of file and its newest version.
type Format struct {
	Kind    string
	Version int
}

// Tensor is a tensor to write. Its bytes are made only when its turn comes.
type Tensor struct {
	dtype safetensors.DType
	shape []uint64
	data  func() []byte
}

// DType implements safetensors.View.
func (t Tensor) DType() safetensors.DType { return t.dtype }

// Shape implements safetensors.View.
func (t Tensor) Shape() []uint64 { return t.shape }

// Data implements safetensors.View.
func (t Tensor) Data() []byte { return t.data() }

// DataLen implements safetensors.View.
func (t Tensor) DataLen() uint64 {
	size := t.dtype.Size()
	for _, n := range t.shape {
		size *= n
	}
	return size
}

// Bytes is an opaque tensor of a known size.
func Bytes(size int, data func() []byte) Tensor {
	return Tensor{safetensors.U8, []uint64{uint64(size)}, data}
}

// Floats is a float32 matrix.
func Floats(m kernel.Mat) Tensor {
	return Tensor{safetensors.F32, []uint64{uint64(m.Rows), uint64(m.Cols)}, func() []byte { return FloatBytes(m.Data) }}
}

// Integers is a matrix rounded to int8.
func Integers(m kernel.Mat) Tensor {
	return Tensor{safetensors.I8, []uint64{uint64(m.Rows), uint64(m.Cols)}, func() []byte {
		data := make([]byte, len(m.Data))
		for i, v := range m.Data {
			data[i] = byte(int8(math.RoundToEven(float64(v))))
		}
		return data
	}}
}

// FloatBytes returns the memory of x. Safetensors is little-endian, like every processor that Reword is built for.
func FloatBytes(x []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(x))), len(x)*4)
}

// Write writes tensors, with info as JSON in the header.
func (f Format) Write(w io.Writer, info any, tensors map[string]Tensor) error {
	encoded, err := json.Marshal(info)
	if err != nil {
		return err
	}
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	tensors[checksumName] = Bytes(4, func() []byte { return binary.LittleEndian.AppendUint32(nil, sum.Sum32()) })
	header := map[string]string{"kind": f.Kind, "version": strconv.Itoa(f.Version), "info": string(encoded)}
	return safetensors.SerializeToWriter(tensors, header, io.MultiWriter(w, sum))
}

// File is a checked file, read in place.
type File struct{ tensors safetensors.SafeTensors }

// Read checks data and decodes the header's JSON into info.
func (f Format) Read(data []byte, info any) (*File, error) {
	if err := f.Check(data); err != nil {
		return nil, err
	}
	return Open(data, info)
}

// Check verifies the kind, the version and the checksum, which touches every byte.
func (f Format) Check(data []byte) error {
	_, header, err := Header(data)
	if err != nil {
		return err
	}
	fields := header.Metadata()
	if fields["kind"] != f.Kind {
		return fmt.Errorf("not a %s file", f.Kind)
	}
	if version, err := strconv.Atoi(fields["version"]); err != nil || version > f.Version {
		return fmt.Errorf("format version %q is newer than this program reads; upgrade Reword", fields["version"])
	}
	body := data[:len(data)-4]
	if crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)) != binary.LittleEndian.Uint32(data[len(body):]) {
		return errors.New("the file is damaged: its checksum does not match")
	}
	return nil
}

// Open reads data that has passed Check, and decodes the header's JSON into info.
func Open(data []byte, info any) (*File, error) {
	_, header, err := Header(data)
	if err != nil {
		return nil, err
	}
	tensors, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, err
	}
	return &File{tensors}, json.Unmarshal([]byte(header.Metadata()["info"]), info)
}

// Header parses any safetensors file's header, and returns where its tensors start.
func Header(data []byte) (start int64, header safetensors.Metadata, err error) {
	defer func() {
		// The library trusts the types of the header's JSON.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fmt.Errorf("the file is damaged, cut short or not safetensors (%w)", err)
		}
	}()
	size, header, err := safetensors.ReadMetadata(data)
	return int64(size) + 8, header, err
}

// Names lists the tensors.
func (f *File) Names() []string { return f.tensors.Names() }

// Bytes returns a tensor's bytes in place, or nil if the file lacks it.
func (f *File) Bytes(name string) []byte {
	tensor, _ := f.tensors.Tensor(name)
	return tensor.Data()
}

// Matrix returns a copy of a float32 or int8 matrix.
func (f *File) Matrix(name string) (kernel.Mat, error) {
	tensor, _ := f.tensors.Tensor(name)
	shape, dtype := tensor.Shape(), tensor.DType()
	if len(shape) != 2 || len(tensor.Data()) == 0 || dtype != safetensors.F32 && dtype != safetensors.I8 {
		return kernel.Mat{}, fmt.Errorf("no matrix %s", name)
	}
	m := kernel.NewMat(int(shape[0]), int(shape[1]))
	if dtype == safetensors.F32 {
		copy(FloatBytes(m.Data), tensor.Data())
		return m, nil
	}
	for i, v := range tensor.Data() {
		m.Data[i] = float32(int8(v))
	}
	return m, nil
}
