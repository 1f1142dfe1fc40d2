package training

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"reword/model"
)

func (r *run) path(extension string) string { return filepath.Join(r.Out, r.Task+extension) }

func (r *run) lockFolder() (unlock func(), err error) {
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(r.path(".lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another run is training %s in %s", r.Task, r.Out)
	}
	return func() {
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
	}, nil
}

func (r *run) resume() error {
	path := r.path(".checkpoint")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var saved record
	if err = r.learner.Restore(data, &saved); err == nil && !reflect.DeepEqual(saved, r.record) {
		err = fmt.Errorf("the checkpoint is from another recipe or corpus (%+v)", saved.Recipe)
	}
	if err != nil {
		return fmt.Errorf("%s: %w; delete it to start again", path, err)
	}
	r.note("resuming after step %d", r.learner.Steps())
	return nil
}

func (r *run) saveCheckpoint() error {
	return save(r.path(".checkpoint"), func(w io.Writer) error { return r.learner.WriteCheckpoint(w, r.record) })
}

func (r *run) saveAdapter(info model.AdapterInfo) (err error) {
	info.Task = r.Task
	if info.Training, err = json.Marshal(r.record); err != nil {
		return err
	}
	return save(r.path(".safetensors"), func(w io.Writer) error { return r.learner.WriteAdapter(w, info) })
}

// save replaces path whole or not at all.
func save(path string, write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, &data); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
