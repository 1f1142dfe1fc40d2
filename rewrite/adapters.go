package rewrite

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"reword/model"
)

// These are not one embed.FS, which would copy each file to the heap.
var (
	//go:embed adapters/simplify.safetensors
	shippedSimplify []byte
	//go:embed adapters/formalize.safetensors
	shippedFormalize []byte
	//go:embed adapters/verify.safetensors
	shippedVerify []byte
	//go:embed adapters/parse.safetensors
	shippedParse []byte
	//go:embed adapters/expand.safetensors
	shippedExpand []byte
	//go:embed adapters/restructure.safetensors
	shippedRestructure []byte

	shipped = map[Task][]byte{
		Simplify: shippedSimplify, Formalize: shippedFormalize, verifyTask: shippedVerify,
		parseTask: shippedParse, expandTask: shippedExpand, Restructure: shippedRestructure,
	}
)

// OpenAdapter reads a task's adapter from a folder that "reword train" wrote. If the folder is "" or lacks it, it
// reads the shipped one.
func OpenAdapter(folder string, task Task) (*model.Adapter, error) {
	name := string(task) + ".safetensors"
	path := filepath.Join(folder, name)
	data, err := []byte(nil), fs.ErrNotExist
	if folder != "" {
		data, err = os.ReadFile(path)
	}
	if errors.Is(err, fs.ErrNotExist) && shipped[task] != nil {
		path, data, err = "the shipped "+name, shipped[task], nil
		defer pageOut(data)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s adapter: %w", task, err)
	}
	adapter, err := model.ReadAdapter(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if adapter.Info.Task != string(task) {
		return nil, fmt.Errorf("%s was trained to %s, not to %s", path, adapter.Info.Task, task)
	}
	return adapter, nil
}
