package heap

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// Reach returns v and everything that can be reached from it, as one value.
func (h *Heap) Reach(v taint.Value) taint.Value {
	if len(v.Taints()) == len(v) {
		return v
	}
	h.searches++
	s := search{Heap: h}
	s.value(v, 0)
	return taint.ValueOf(s.out)
}

// A search gathers what can be reached. It notes its progress in the cells.
type search struct {
	*Heap
	out []taint.Atom
}

// first reports whether the search is meeting c, as this kind and behind this mask, for the first time.
func (s *search) first(c *Cell, k taint.Kind, through taint.Mask) bool {
	if c.search != s.searches {
		c.search, c.met = s.searches, 0
	}
	bit := uint64(1) << (uint32(k)<<taint.MaskBits | uint32(through))
	first := c.met&bit == 0
	c.met |= bit
	return first
}

func (s *search) value(v taint.Value, through taint.Mask) {
	s.Spend(len(v) / 8)
	for _, a := range v {
		k := a.Kind()
		if a.IsTaint() {
			if through == 0 && (k == taint.Secret || a.Mask() != 0 || s.first(s.Cell(a), k, 0)) {
				s.out = append(s.out, a)
			} else if through == taint.Guessed {
				s.out = append(s.out, taint.Value{a}.DeclaredPart()...)
			}
			continue
		}
		if a |= taint.MakeAtom(0, through, 0); k == taint.Opaque {
			s.out = append(s.out, a)
			continue
		}
		switch c := s.Cell(a); {
		case k == taint.Fields:
			s.tree(c, a.Mask())
		case !s.first(c, k, a.Mask()):
		case k == taint.Input && c.Op != OpRest && c.Typ != nil && typeset.IsData(c.Typ): // nothing lies below it
			s.out = append(s.out, a)
			s.tree(c, a.Mask())
		case k == taint.Input:
			s.out = append(s.out, taint.MakeAtom(k, a.Mask(), s.Child(c, Step{Op: OpRest}).id))
			s.tree(c, a.Mask())
			if s.Outside != nil {
				for _, shared := range s.Outside.SharedWithin(c, true) {
					s.value(s.Read(shared), a.Mask())
				}
			}
		default:
			s.out = append(s.out, a)
			s.value(s.Read(c), a.Mask())
		}
	}
}

// tree visits what has been written in c and below it.
func (s *search) tree(c *Cell, through taint.Mask) {
	if s.first(c, taint.Fields, through) {
		s.value(c.Content, through)
		for _, k := range c.children {
			s.tree(k, through)
		}
	}
}
