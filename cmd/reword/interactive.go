package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"reword/analysis"
	"reword/rewrite"
)

const reviewHelp = `y - use this suggestion; the file is saved at once
n - leave this sentence as it is
a - use this and the best suggestion for every later sentence in the file
d - leave this and every later sentence in the file
q - quit; what you have accepted stays
`

// A review asks the writer about each suggestion, as "git add -p" does.
type review struct {
	answers *bufio.Reader
	out     io.Writer
	colors  painter
	quit    bool
}

// interactiveFlag adds --interactive, which sets c.review.
func (c *rewriteCommand) interactiveFlag(cmd *cobra.Command) {
	wanted := cmd.Flags().BoolP("interactive", "i", false, "ask about each suggestion, and save those that you accept")
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case !*wanted:
			return nil
		case len(args) == 0 || slices.Contains(args, stdinPath):
			return errors.New("--interactive needs files; it reads your answers from standard input")
		case c.diff || c.format == formatJSON:
			return errors.New("--interactive changes the files; it cannot also take --diff or --format json")
		}
		c.write = true
		c.review = &review{answers: bufio.NewReader(cmd.InOrStdin()), out: cmd.ErrOrStderr(), colors: newPainter(c.color, cmd.ErrOrStderr())}
		return nil
	}
}

// reviewInput saves the file after each answer, so that no way of stopping loses one.
func (c *rewriteCommand) reviewInput(ctx context.Context, in *input) error {
	if c.review.quit {
		return nil
	}
	jobs := c.jobsFor(in)
	next, stop := c.rewriteAhead(ctx, in, jobs)
	defer stop()
	var edits []analysis.Edit
	saved, at, answer, offered, accepted := in.text, newCursor(in.text), "", 0, 0
	for i, job := range jobs {
		c.status.progressf("sentence %d of %d", i+1, len(jobs))
		result, err := next()
		c.status.clear()
		place := fmt.Sprintf("%s:%d", printable(in.path), at.moveTo(job.span().Start).line)
		if errors.Is(err, rewrite.ErrTooLong) {
			c.status.notef("%s: %v; left as it is", place, err)
		} else if err != nil {
			return err
		}
		if len(result.Suggestions) == 0 {
			continue
		}
		offered++
		chosen := 0
		if answer != "a" {
			fmt.Fprintf(c.review.out, "\n%s\n", c.review.colors.paint(bold, fmt.Sprintf("%s (sentence %d of %d)", place, i+1, len(jobs))))
			if answer, chosen, err = c.review.ask(ctx, job, result.Suggestions); err != nil {
				return err
			}
		}
		if c.review.quit = answer == "q"; c.review.quit || answer == "d" {
			break
		}
		if answer != "n" {
			edits = append(edits, job.shifted(result.Suggestions[chosen].Edits)...)
			after := analysis.Apply(in.text, edits)
			if err := replaceFile(in.path, saved, after); err != nil {
				return badInput(in.path, fmt.Errorf("the last answer was not saved: %w", err))
			}
			saved, accepted = after, accepted+1
		}
	}
	c.status.notef("%s: accepted %d of %s", printable(in.path), accepted, counted(offered, "suggestion"))
	return nil
}

// rewriteAhead works on the next sentences while the writer reads this one. next returns each job's result in turn.
func (c *rewriteCommand) rewriteAhead(ctx context.Context, in *input, jobs []job) (next func() (rewrite.Result, error), stop func()) {
	type outcome struct {
		rewrite.Result
		err error
	}
	const ahead = 3
	outcomes := make(chan outcome, ahead)
	ctx, cancel := context.WithCancel(ctx)
	var worker sync.WaitGroup
	worker.Go(func() {
		defer close(outcomes)
		for _, job := range jobs {
			result, err := c.engine.with(cmp.Or(c.base, in.settings.Base), in.settings.Model).Rewrite(ctx, job.Request)
			select {
			case outcomes <- outcome{result, err}:
			case <-ctx.Done():
				return
			}
			if err != nil && !errors.Is(err, rewrite.ErrTooLong) {
				return
			}
		}
	})
	next = func() (rewrite.Result, error) {
		o := <-outcomes
		return o.Result, cmp.Or(ctx.Err(), o.err)
	}
	return next, func() { cancel(); worker.Wait() }
}

// ask returns one of the letters in reviewHelp, and which suggestion was on show.
func (r *review) ask(ctx context.Context, j job, suggestions []rewrite.Suggestion) (answer string, shown int, err error) {
	keys, help := "y,n,a,d,q", reviewHelp
	if len(suggestions) > 1 {
		keys, help = keys+",o", help+"o - show another suggestion for this sentence\n"
	}
	r.show(j, suggestions[0])
	for {
		label := printable(suggestions[shown].Label)
		if len(suggestions) > 1 {
			label += fmt.Sprintf(" (%d of %d)", shown+1, len(suggestions))
		}
		fmt.Fprint(r.out, r.colors.paint(cyan, label+". Use this ["+keys+",?]? "))
		if answer, err = r.readAnswer(ctx); err != nil {
			return "", 0, err
		}
		switch {
		case !slices.Contains(strings.Split(keys, ","), answer):
			fmt.Fprint(r.out, help)
		case answer == "o":
			shown = (shown + 1) % len(suggestions)
			r.show(j, suggestions[shown])
		default:
			return answer, shown, nil
		}
	}
}

// readAnswer gives way to Ctrl-C, and takes the end of the input for quitting.
func (r *review) readAnswer(ctx context.Context) (string, error) {
	lines := make(chan string, 1)
	go func() {
		line, _ := r.answers.ReadString('\n')
		lines <- line
	}()
	select {
	case line := <-lines:
		if line != "" {
			answer := strings.ToLower(strings.TrimSpace(line))
			return cmp.Or(map[string]string{"yes": "y", "no": "n", "quit": "q"}[answer], answer), nil
		}
	case <-ctx.Done():
	}
	fmt.Fprintln(r.out)
	return "q", ctx.Err()
}

// show prints the sentence before and after, each on one line, with the changed words in colour.
func (r *review) show(j job, s rewrite.Suggestion) {
	source, span := j.Document.Source, j.Document.Sentences[j.Sentence].Span
	edits := slices.SortedStableFunc(slices.Values(s.Edits), func(a, b analysis.Edit) int { return a.Start - b.Start })
	var before, after strings.Builder
	at := span.Start
	for _, e := range edits {
		kept := oneLine(source[min(at, e.Start):e.Start])
		before.WriteString(kept + r.colors.paint(red, oneLine(source[e.Start:e.End])))
		after.WriteString(kept + r.colors.paint(green, oneLine(e.Text)))
		at = e.End
	}
	kept := oneLine(source[min(at, span.End):span.End])
	fmt.Fprintf(r.out, "%s %s%s\n%s %s%[3]s\n", r.colors.paint(red, "-"), &before, kept, r.colors.paint(green, "+"), &after)
}

var lineWrap = regexp.MustCompile(`[ \t]*[\r\n][\s>]*|\t`)

func oneLine(text string) string { return printable(lineWrap.ReplaceAllString(text, " ")) }
