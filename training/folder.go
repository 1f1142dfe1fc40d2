package training

import (
	"bytes"
	"context"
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

// checkpointState is what a checkpoint holds beside the learner.
type checkpointState struct {
	record
	history
}

const checkpointExtension, bestExtension = ".checkpoint", ".best-checkpoint"

func (r *run) resume() error {
	path := r.path(checkpointExtension)
	saved, err := r.restore(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w; delete it to start again", path, err)
	}
	r.history = saved
	r.note("resuming after step %d", r.learner.Steps())
	return nil
}

func (r *run) restore(path string) (history, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return history{}, err
	}
	var saved checkpointState
	if err := r.learner.Restore(data, &saved); err != nil {
		return history{}, err
	}
	if !reflect.DeepEqual(saved.record, r.record) {
		return history{}, fmt.Errorf("the checkpoint is from another recipe or corpus (%+v)", saved.Recipe)
	}
	return saved.history, nil
}

// restoreBest goes back to the weights with the lowest held-out loss.
func (r *run) restoreBest() error {
	best := r.history.best()
	if best < 0 || r.history.HeldOut[best].Step == r.learner.Steps() {
		return nil
	}
	r.note("keeping the weights of step %d, which had the lowest held-out loss", r.history.HeldOut[best].Step)
	_, err := r.restore(r.path(bestExtension))
	return err
}

func (r *run) saveCheckpoint(extension string) error {
	return save(r.path(extension), func(w io.Writer) error { return r.learner.WriteCheckpoint(w, checkpointState{r.record, r.history}) })
}

func (r *run) writeAdapter(w io.Writer, base *model.Base, info model.AdapterInfo) (err error) {
	info.Task, info.Base = r.Task, base.ID()
	if info.Training, err = json.Marshal(r.record); err != nil {
		return err
	}
	return r.learner.WriteAdapter(w, info)
}

func (r *run) saveAdapter(base *model.Base, info model.AdapterInfo) error {
	return save(r.path(".safetensors"), func(w io.Writer) error { return r.writeAdapter(w, base, info) })
}

// adapterSoFar returns the adapter as it would be read from its file.
func (r *run) adapterSoFar(base *model.Base, info model.AdapterInfo) (*model.Adapter, error) {
	var file bytes.Buffer
	if err := r.writeAdapter(&file, base, info); err != nil {
		return nil, err
	}
	return model.ReadAdapter(file.Bytes())
}

// saveBase writes a model that was trained whole, and opens it.
func (r *run) saveBase(ctx context.Context) (*model.Base, error) {
	if err := os.MkdirAll(r.BaseFolder(), 0o755); err != nil {
		return nil, err
	}
	err := r.learner.WriteBase(func(name string, write func(io.Writer) error) error {
		return save(filepath.Join(r.BaseFolder(), name), write)
	})
	if err != nil {
		return nil, err
	}
	return model.OpenBase(ctx, r.BaseFolder(), r.OnLoad)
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
