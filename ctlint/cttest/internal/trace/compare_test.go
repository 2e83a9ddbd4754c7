package trace

import (
	"errors"
	"io"
	"slices"
	"testing"
)

// A replay yields its events in pieces of one size.
type replay struct {
	events []Event
	size   int
	end    error
}

func (r *replay) Next() ([]Event, error) {
	if len(r.events) == 0 {
		return nil, r.end
	}
	piece := r.events[:min(r.size, len(r.events))]
	r.events = r.events[len(piece):]
	return piece, nil
}

func compareAll(runs ...[]Event) (Result, error) {
	var traces []Trace
	for run, events := range runs {
		traces = append(traces, &replay{events, 2 + run, io.EOF})
	}
	return Compare(traces)
}

func TestCompareFindsTheFirstDifference(t *testing.T) {
	var events []Event
	for pc := range uint64(12) {
		events = append(events, Event{32 * (pc + 1), pc % 2})
	}
	if result, err := compareAll(events, events, events); err != nil || result != (Result{Events: len(events)}) {
		t.Errorf("equal traces: %+v, %v", result, err)
	}
	for at := 2; at < len(events); at++ {
		changed, later := slices.Clone(events), append(slices.Clone(events), Event{PC: 99})
		changed[at].Address = 7
		for _, c := range []struct {
			runs [][]Event
			want Difference
		}{
			{[][]Event{events, later, changed}, Difference{Run: 2, Want: events[at], Got: changed[at]}},
			{[][]Event{events, changed, changed}, Difference{Run: 1, Want: events[at], Got: changed[at]}},
			{[][]Event{events, events, events[:at]}, Difference{Run: 2, Want: events[at]}},
			{[][]Event{events[:at], events[:at], events}, Difference{Run: 2, Got: events[at]}},
		} {
			c.want.Last = events[at-1]
			result, err := compareAll(c.runs...)
			if err != nil || result.Events != at || result.Difference == nil || *result.Difference != c.want {
				t.Errorf("got %#v after %d events (error: %v), want %#v", result.Difference, result.Events, err, c.want)
			}
		}
	}
}

func TestBrokenTraceIsAnError(t *testing.T) {
	events := []Event{{1, 0}, {2, 8}}
	_, err := Compare([]Trace{&replay{events, 1, io.EOF}, &replay{events, 1, io.ErrUnexpectedEOF}})
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got error %v", err)
	}
}
