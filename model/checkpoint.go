package model

import (
	"fmt"
	"io"

	"reword/model/internal/kernel"
	"reword/model/internal/tensorfile"
)

// checkpointFormat holds each parameter and its AdamW moments as float32, so that a resumed run gives the same bits.
var checkpointFormat = tensorfile.Format{Kind: "reword-checkpoint", Version: 1}

type checkpointInfo struct {
	Base  BaseID `json:"base"`
	Steps int    `json:"steps"`
	State any    `json:"state"`
}

func (l *Learner) checkpointTensors() map[string]kernel.Mat {
	tensors := map[string]kernel.Mat{}
	for i, p := range l.params {
		tensors[p.Name], tensors[p.Name+".moments"] = p.Mat, l.solver.Moments[i]
	}
	return tensors
}

// WriteCheckpoint saves the learner, with the caller's state as JSON.
func (l *Learner) WriteCheckpoint(w io.Writer, state any) error {
	tensors := map[string]tensorfile.Tensor{}
	for name, m := range l.checkpointTensors() {
		tensors[name] = tensorfile.Floats(m)
	}
	return checkpointFormat.Write(w, checkpointInfo{l.base.id, l.solver.Steps, state}, tensors)
}

// Restore loads a checkpoint into the learner, and its JSON into the pointer state.
func (l *Learner) Restore(data []byte, state any) error {
	info := checkpointInfo{State: state}
	file, err := checkpointFormat.Read(data, &info)
	if err != nil {
		return err
	}
	if info.Base.SHA256 != l.base.id.SHA256 {
		return fmt.Errorf("the checkpoint was trained on %v, but the base is %v", info.Base, l.base.id)
	}
	for name, m := range l.checkpointTensors() {
		saved, err := file.Matrix(name)
		if err != nil {
			return err
		}
		if saved.Rows != m.Rows || saved.Cols != m.Cols {
			return fmt.Errorf("the checkpoint has another rank: %s is %d by %d, not %d by %d", name, saved.Rows, saved.Cols, m.Rows, m.Cols)
		}
		copy(m.Data, saved.Data)
	}
	l.solver.Steps = info.Steps
	return nil
}
