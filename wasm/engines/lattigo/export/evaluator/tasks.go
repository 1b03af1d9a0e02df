package main

import (
	"container/heap"
	"reflect"
	"slices"
	"sort"
	"sync"

	. "program/shared"
)

// Writes and Reads list the addresses of variables.
type (
	Writes []any
	Reads  []any
)

type variable struct {
	address any
	// An input has no task that makes it.
	maker, writer *task
	// These have read it since it was last written.
	readers []*task
	uses    int
}

type task struct {
	work      func()
	variables []*variable
	followers []*task
	// All the tasks before the place notBefore must have ended.
	place, waits, notBefore int
	// So many of the variables that it makes are still needed.
	holds    int
	hasEnded bool
}

// This is a heap of tasks' places.
type queue struct{ sort.IntSlice }

func (q *queue) Push(place any) { q.IntSlice = append(q.IntSlice, place.(int)) }

func (q *queue) Pop() (place any) {
	place, q.IntSlice = q.IntSlice[q.Len()-1], q.IntSlice[:q.Len()-1]
	return place
}

// Tasks runs a list on several threads, with the results that it would have in order. A task names the variables that
// it writes and reads, and waits only for the earlier tasks that it shares one with. A variable is emptied after its
// last task. Since 6.2, Lattigo's evaluators and encoders can be shared by goroutines.
type Tasks struct {
	all       []*task
	variables map[any]*variable
	ready     queue
	// oldest is the first task that has not ended, and heldAhead counts the live results from there on.
	threads, lastAlone, oldest, heldAhead int
	changed                               *sync.Cond
}

func NewTasks(threads int) *Tasks {
	return &Tasks{variables: map[any]*variable{}, threads: threads, changed: sync.NewCond(&sync.Mutex{})}
}

func (t *task) waitFor(earlier *task) {
	if earlier != nil && earlier != t {
		earlier.followers = append(earlier.followers, t)
		t.waits++
	}
}

func (tasks *Tasks) Add(writes Writes, reads Reads, work func()) {
	t := &task{work: work, place: len(tasks.all), notBefore: tasks.lastAlone}
	for i, address := range slices.Concat([]any(reads), []any(writes)) {
		v := tasks.variables[address]
		if v == nil {
			v = &variable{address: address}
			tasks.variables[address] = v
		}
		t.waitFor(v.writer)
		if i < len(reads) {
			v.readers = append(v.readers, t)
		} else {
			for _, reader := range v.readers {
				t.waitFor(reader)
			}
			v.readers, v.writer = nil, t
			if v.uses == 0 {
				v.maker, t.holds = t, t.holds+1
			}
		}
		t.variables, v.uses = append(t.variables, v), v.uses+1
	}
	tasks.all = append(tasks.all, t)
	if t.waits == 0 {
		heap.Push(&tasks.ready, t.place)
	}
}

// AddAlone runs the work when all before it have ended, and before any after it starts. A timer needs that.
func (tasks *Tasks) AddAlone(work func()) {
	tasks.lastAlone = len(tasks.all)
	tasks.Add(nil, nil, work)
	tasks.lastAlone++
}

// The earliest task goes first. One far ahead starts only while few results wait there, which bounds the memory.
func (tasks *Tasks) canStart() bool {
	if tasks.ready.Len() == 0 {
		return false
	}
	next, most := tasks.all[tasks.ready.IntSlice[0]], tasks.threads*AheadPerThread
	return next.notBefore <= tasks.oldest && (next.place < tasks.oldest+most || tasks.heldAhead < most)
}

func (tasks *Tasks) end(t *task) {
	t.hasEnded = true
	for _, follower := range t.followers {
		if follower.waits--; follower.waits == 0 {
			heap.Push(&tasks.ready, follower.place)
		}
	}
	for _, v := range t.variables {
		if v.uses--; v.uses > 0 {
			continue
		}
		reflect.ValueOf(v.address).Elem().SetZero()
		if v.maker != nil && v.maker.place >= tasks.oldest {
			v.maker.holds--
			tasks.heldAhead--
		}
	}
	for ; tasks.oldest < len(tasks.all) && tasks.all[tasks.oldest].hasEnded; tasks.oldest++ {
		tasks.heldAhead -= tasks.all[tasks.oldest].holds
	}
}

func (tasks *Tasks) serve() {
	tasks.changed.L.Lock()
	for tasks.oldest < len(tasks.all) {
		if !tasks.canStart() {
			tasks.changed.Wait()
			continue
		}
		t := tasks.all[heap.Pop(&tasks.ready).(int)]
		tasks.heldAhead += t.holds
		if tasks.canStart() {
			tasks.changed.Signal()
		}
		tasks.changed.L.Unlock()
		t.work()
		tasks.changed.L.Lock()
		tasks.end(t)
	}
	tasks.changed.L.Unlock()
	tasks.changed.Broadcast()
}

func (tasks *Tasks) Run() {
	var running sync.WaitGroup
	running.Add(tasks.threads)
	for range tasks.threads {
		go func() {
			defer Exit()
			tasks.serve()
			running.Done()
		}()
	}
	running.Wait()
}
