package asm

import (
	"slices"
	"sort"
)

// A stack is the contents of the frames and the arguments, as disjoint slots in
// order. Addresses are offsets from the Go caller's stack pointer.
type stack []slot

// A slot is the bytes from start up to end, which were written together.
type slot struct {
	start, end int64
	value
}

// cut returns the part of s that lies between start and end.
func (s slot) cut(start, end int64) slot {
	start, end = max(start, s.start), min(end, s.end)
	switch {
	case s.unset:
	case start != s.start:
		s.value = s.blurred()
	case end == s.end:
	case end-start < 4:
		s.value = s.narrow(end - start)
	case end-start <= 8: // it may be a pointer still, which is for a load to say
		s.value = s.narrow(8)
	}
	return slot{start, end, s.value}
}

// blurred returns some of the bytes of v, with no telling which.
func (v value) blurred() value { return v.mix(v) }

// overlap returns the range of the slots that have a byte between start and end.
func (s stack) overlap(start, end int64) (i, j int) {
	i = sort.Search(len(s), func(i int) bool { return s[i].end > start })
	for j = i; j < len(s) && s[j].start < end; j++ {
	}
	return i, j
}

func (s stack) load(start, end int64) value {
	i, j := s.overlap(start, end)
	if j == i+1 && s[i].start == start && s[i].end >= end {
		return s[i].cut(start, end).value
	}
	v := number(0)
	for _, slot := range s[i:j] {
		v = v.mix(slot.value)
	}
	return v
}

func (s *stack) store(start, end int64, v value) {
	i, j := s.overlap(start, end)
	pieces := make([]slot, 0, 3)
	if i < j && (*s)[i].start < start {
		pieces = append(pieces, (*s)[i].cut(-2*far, start))
	}
	pieces = append(pieces, slot{start, end, v})
	if i < j && (*s)[j-1].end > end {
		pieces = append(pieces, (*s)[j-1].cut(end, 2*far))
	}
	*s = slices.Replace(*s, i, j, pieces...)
}

// merge returns the stack that combines s and t byte by byte.
func (s stack) merge(t stack, combine func(value, value) value) stack {
	out := make(stack, 0, max(len(s), len(t)))
	for at := int64(-2 * far); len(s)+len(t) > 0; {
		a, b := s.next(at), t.next(at)
		end := min(a.end, b.end)
		if v := combine(a.cut(at, end).value, b.cut(at, end).value); !v.unset {
			out = append(out, slot{at, end, v})
		}
		at = end
		if len(s) > 0 && s[0].end == at {
			s = s[1:]
		}
		if len(t) > 0 && t[0].end == at {
			t = t[1:]
		}
	}
	return out
}

// next returns the first slot if it includes the address at, or else the gap before it.
func (s stack) next(at int64) slot {
	switch {
	case len(s) == 0:
		return slot{at, 2 * far, unset}
	case s[0].start > at:
		return slot{at, s[0].start, unset}
	}
	return s[0]
}
