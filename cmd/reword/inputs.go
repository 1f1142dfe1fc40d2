package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"reword/analysis"
)

const stdinPath = "-"

// inputFlags say how check, score and the rewriting commands read documents.
type inputFlags struct {
	stdinName, model string
	lines            bool
}

func (f *inputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.stdinName, "stdin-name", "", "treat standard input as the file `NAME`, for its format and settings")
	modelFlag(cmd, &f.model)
}

func (f *inputFlags) registerLines(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.lines, "lines", false, "read each line as one plain sentence")
}

// An inputError spoils one input, and the others go on.
type inputError struct{ error }

func badInput(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Error() == err.Error() {
		err = pathError.Err // it would name the path again
	}
	return inputError{fmt.Errorf("%s: %w", printable(path), err)}
}

// An inputReader turns arguments into inputs.
type inputReader struct {
	inputFlags
	stdin    io.Reader
	status   *status
	checkers map[string]*analysis.Checker // by model folder
	seen     map[string]bool              // absolute paths
	reported map[string]bool              // messages; a bad settings file spoils many inputs alike
}

func newInputReader(cmd *cobra.Command, flags inputFlags) *inputReader {
	return &inputReader{
		inputFlags: flags, stdin: cmd.InOrStdin(), status: newStatus(cmd.ErrOrStderr()),
		checkers: map[string]*analysis.Checker{}, seen: map[string]bool{}, reported: map[string]bool{},
	}
}

// each visits every input. It reports an inputError and goes on; any other error stops it.
func (r *inputReader) each(ctx context.Context, args []string, visit func(*input) error) error {
	if len(args) == 0 {
		if isTerminal(r.stdin) {
			return errors.New("name a file or a folder, or - to read standard input")
		}
		args = []string{stdinPath}
	}
	defer r.status.clear()
	for _, arg := range args {
		for file, err := range filesOf(arg) {
			if err == nil {
				err = r.visitFile(ctx, file, visit)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if _, ok := errors.AsType[inputError](err); err != nil && !ok {
				return err
			}
			if err != nil && !r.reported[err.Error()] {
				r.reported[err.Error()] = true
				r.status.notef("%v", err)
			}
		}
	}
	return nil
}

// failure is errReported if an input was spoilt.
func (r *inputReader) failure() error {
	if len(r.reported) > 0 {
		return errReported
	}
	return nil
}

func (r *inputReader) visitFile(ctx context.Context, file namedFile, visit func(*input) error) error {
	absolute, err := filepath.Abs(file.path)
	if err != nil || r.seen[absolute] {
		return err
	}
	r.seen[absolute] = true
	in, err := r.load(ctx, file)
	if in == nil {
		return err
	}
	return visit(in)
}

// load returns no input and no error for a file that holds nothing to check.
func (r *inputReader) load(ctx context.Context, file namedFile) (*input, error) {
	in := &input{path: file.path}
	name := file.path
	if file.path == stdinPath && r.stdinName != "" {
		in.path, name = r.stdinName, r.stdinName
	} else if file.path == stdinPath {
		name = "stdin.md" // read as Markdown, which keeps code safe, under the current folder's settings
	}
	format, known := analysis.FormatOf(name, "")
	if file.walked && !known {
		return nil, nil
	}
	var err error
	if in.settings, err = analysis.SettingsFor(name, nil); err != nil {
		return nil, inputError{err}
	}
	if format.IsCode() && !in.settings.CheckComments && file.walked {
		return nil, nil
	}
	if in.checker, err = r.checkerFor(&in.settings); err != nil {
		return nil, err
	}
	if in.text, err = r.read(ctx, file.path); err != nil {
		return nil, badInput(in.path, err)
	}
	if !known || r.lines {
		format = analysis.PlainText
	}
	if err := in.parse(format, r.lines); err != nil {
		return nil, badInput(in.path, err)
	}
	switch in.unknownFormat = !known && !r.lines && filepath.Ext(name) != ""; {
	case in.unknownFormat:
		r.status.notef("%s: unknown format; reading it as plain text", printable(in.path))
	case format.IsCode() && !in.settings.CheckComments:
		r.status.notef("%s: source code; set check-comments = true in %s to read its comments", printable(in.path), analysis.ProjectSettingsName)
		in.parts = nil
	}
	return in, nil
}

// checkerFor lets --model replace the setting.
func (r *inputReader) checkerFor(settings *analysis.Settings) (*analysis.Checker, error) {
	if r.model != "" {
		settings.Model = r.model
	}
	if checker, ok := r.checkers[settings.Model]; ok {
		return checker, nil
	}
	checker, err := analysis.NewChecker(settings.Model)
	if err != nil && r.model == "" {
		return nil, inputError{err} // other files may have other settings
	}
	r.checkers[settings.Model] = checker
	return checker, err
}

// read gives way to Ctrl-C even while it waits on a pipe.
func (r *inputReader) read(ctx context.Context, path string) (string, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		if path == stdinPath {
			data, err = readLimited(r.stdin)
		} else {
			data, err = readFileLimited(path)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return string(data), err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func readFileLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readLimited(file)
}

// readLimited reads just enough of an oversized input for Parse to refuse it.
func readLimited(in io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(in, analysis.MaxSize+1))
}
