package kernel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// maxThreads leaves a large machine to its other work; memory bandwidth runs out before this anyway.
	maxThreads = 8
	// minSharedCost is the number of multiplications below which waking a thread costs more than it saves.
	minSharedCost = 1 << 18
)

// Parallel calls work(0) to work(tasks-1), on several threads if cost, in multiplications, repays it.
// A panic in work reaches the caller.
func Parallel(tasks, cost int, work func(task int)) {
	threads := 1
	if cost >= minSharedCost {
		threads = min(tasks, runtime.GOMAXPROCS(0), maxThreads)
	}
	if threads <= 1 {
		for task := range tasks {
			work(task)
		}
		return
	}
	var (
		next    atomic.Int64
		pending sync.WaitGroup
		failure atomic.Pointer[any]
	)
	run := func(task int) {
		defer pending.Done()
		defer func() {
			if cause := recover(); cause != nil {
				kept := cause // only a failure allocates
				failure.Store(&kept)
			}
		}()
		work(task)
	}
	drain := func() {
		for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
			run(task)
		}
	}
	// Waiting for tasks, not threads, means that a thread which starts late delays nothing.
	pending.Add(tasks)
	for range threads - 1 {
		go drain()
	}
	drain()
	pending.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}
