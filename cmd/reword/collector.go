package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectLateThenOften suits a short process: a usual document is checked before
// the first collection of garbage, and a long one is held to a small heap after it.
func collectLateThenOften() {
	const first, later = 250, 40 // as GOGC
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(first)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, later)
}
