package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
)

// An Event is a step of a trace. Code gives events with no Address, at least
// at each end of a straight run, and each memory access gives one more.
type Event struct {
	PC uint64

	// Address is the address accessed, or a word of the mask or the vector
	// of indexes that picks the bytes accessed.
	Address uint64
}

// A Trace yields the events of one run, from the first marker to the second.
type Trace interface {
	// Next returns one or more events, valid until the next call, or io.EOF
	// after the second marker. A run that stops short of it is an error.
	Next() ([]Event, error)
}

// A Difference is the first place where a run departs from the first run.
type Difference struct {
	Run       int
	Last      Event // the last event in common
	Want, Got Event // of the first run and of Run; zero where a trace has ended

	// Caller is the last instruction outside the standard library, if Last is
	// inside it and that was recent.
	Caller uint64
}

// A Result is the outcome of Compare.
type Result struct {
	// Events counts those that all runs have in common. It is zero if the
	// operation does nothing but return.
	Events     int
	Difference *Difference
}

// A history sums up the events that all runs have in common.
type history struct {
	count  int
	recent []Event

	// An operation that does some work has a second instruction, and
	// touches memory.
	entry           uint64
	moved, accessed bool
}

// stackCheck is the length in bytes of the check of the stack with which even an
// empty function starts.
var stackCheck = map[string]uint64{"386": 18}[runtime.GOARCH]

func (h *history) add(events []Event) {
	const kept = 4096
	h.count += len(events)
	if len(h.recent) > 2*kept {
		h.recent = append(h.recent[:0], h.recent[len(h.recent)-kept:]...)
	}
	h.recent = append(h.recent, events...)
	for _, event := range events {
		if h.moved && h.accessed {
			break
		}
		if inHarness(event.PC) {
			continue
		}
		if h.entry = cmp.Or(h.entry, event.PC); event.PC-h.entry >= stackCheck {
			h.moved, h.accessed = h.moved || event.PC != h.entry+stackCheck, h.accessed || event.Address != 0
		}
	}
}

func (h *history) result(d *Difference) Result {
	if d != nil && h.count > 0 {
		d.Last = h.recent[len(h.recent)-1]
		d.Caller = caller(h.recent)
	}
	if !h.moved || !h.accessed {
		return Result{0, d}
	}
	return Result{h.count, d}
}

// cursor reads a trace in pieces of any length.
type cursor struct {
	Trace
	events []Event
	ended  bool
}

func (c *cursor) fill() (err error) {
	for len(c.events) == 0 && !c.ended && err == nil {
		if c.events, err = c.Next(); errors.Is(err, io.EOF) {
			c.ended, err = true, nil
		}
	}
	return err
}

func (c *cursor) at(i int) Event {
	if i < len(c.events) {
		return c.events[i]
	}
	return Event{}
}

// Compare reads the traces in step, and stops at the first difference. Of
// runs that depart at the same event it reports the first, so the control.
func Compare(traces []Trace) (Result, error) {
	cursors := make([]cursor, len(traces))
	for run, t := range traces {
		cursors[run].Trace = t
	}
	var seen history
	for {
		n := math.MaxInt
		for run := range cursors {
			if err := cursors[run].fill(); err != nil {
				return Result{}, fmt.Errorf("run %d: %w", run, err)
			}
			n = min(n, len(cursors[run].events))
		}
		first := &cursors[0]
		common, departs := n, 0
		for run := 1; run < len(cursors); run++ {
			other := &cursors[run]
			if n == 0 && departs == 0 && first.at(0) != other.at(0) {
				departs = run
			}
			shared := common > 0 && &first.events[0] == &other.events[0]
			if !shared && !slices.Equal(first.events[:common], other.events[:common]) {
				for common = 0; first.events[common] == other.events[common]; common++ {
				}
				departs = run
			}
		}
		seen.add(first.events[:common])
		if departs != 0 {
			return seen.result(&Difference{Run: departs, Want: first.at(common), Got: cursors[departs].at(common)}), nil
		}
		if n == 0 {
			return seen.result(nil), nil
		}
		for run := range cursors {
			cursors[run].events = cursors[run].events[n:]
		}
	}
}
