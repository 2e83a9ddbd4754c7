package flow

import "github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"

// A schedule orders the harness's calls so that those which write a shared field come
// before those which read it. A secret then crosses a chain of fields in one pass, where
// it could take a pass for each link. Any order gives the same findings.
type schedule struct {
	touched  [][]*heap.Cell // by each call
	current  *[]*heap.Cell
	writers  map[*heap.Cell][]int
	versions map[*heap.Cell]int // as last seen
}

// touch notes that the current call has come by a shared cell.
func (s *schedule) touch(c *heap.Cell) {
	if s.current != nil {
		*s.current = append(*s.current, c)
	}
}

// each makes n calls, in the best order that earlier passes suggest.
func (s *schedule) each(n int, call func(i int)) {
	if s.writers == nil {
		s.writers, s.versions = map[*heap.Cell][]int{}, map[*heap.Cell]int{}
	}
	s.touched = append(s.touched, make([][]*heap.Cell, n-len(s.touched))...)
	for _, i := range s.order() {
		var touched []*heap.Cell
		s.current = &touched
		call(i)
		s.current, s.touched[i] = nil, touched
		for _, c := range touched {
			if s.versions[c] != c.Writes {
				s.versions[c] = c.Writes
				s.writers[c] = append(s.writers[c], i)
			}
		}
	}
}

// order returns the calls in the postorder of a search from readers to writers.
func (s *schedule) order() []int {
	var out []int
	placed, searched := make([]bool, len(s.touched)), map[*heap.Cell]bool{}
	var place func(i int)
	place = func(i int) {
		if placed[i] {
			return
		}
		placed[i] = true
		for _, c := range s.touched[i] {
			if !searched[c] {
				searched[c] = true
				for _, writer := range s.writers[c] {
					place(writer)
				}
			}
		}
		out = append(out, i)
	}
	for i := range s.touched {
		place(i)
	}
	return out
}
